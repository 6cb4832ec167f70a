package e2e

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/testenv/apitest"
)

var exportRows = flag.Int("export-rows", 60_000, "the size of TestAnExportSurvivesThePrimary")

func TestAnExportSurvivesThePrimary(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3, "EXPORT_STREAM_MAX_ROWS=0", "RATE_LIMIT_IP=0") // the test polls
	key := c.Seed().APIKey
	plantExpiredClicks(t, c, *exportRows)
	c.Settle()
	day := func(ago int) string { return time.Now().AddDate(0, 0, -ago).Format(time.DateOnly) }
	killed := c.Primary()
	survivors := c.Others(killed)
	job := "exports/" + killed.Client(key).Get("export.csv?data=clicks&start="+day(435)+"&end="+day(405)).Want(202).Field("id")
	for killed.Client(key).Get(job).Field("status") == "queued" {
		time.Sleep(time.Millisecond)
	}
	killed.Kill()
	if written := survivors[0].Count(`SELECT row_count FROM export_jobs`); written == int64(*exportRows) {
		t.Fatal("the export was finished before the primary was killed")
	}
	c.Primary()
	for written := "0"; written != fmt.Sprint(*exportRows); {
		before := written
		apitest.Eventually(t, "the export to go on", func() bool {
			written = survivors[0].Client(key).Get(job).Field("row_count")
			return written != before
		})
	}
	_, download, _ := strings.Cut(survivors[0].Client(key).Get(job).Has("status", "done").Field("download_url"), "/api/v1/")
	killed.Start()
	c.Verify()
	for _, n := range c.Nodes {
		lines := strings.Split(n.Client("").Get(download).Want(200).Body, "\r\n")
		if len(lines) != *exportRows+2 {
			t.Fatalf("the file has %d lines", len(lines))
		}
		for i, line := range lines[1 : len(lines)-1] {
			if !strings.HasPrefix(line, fmt.Sprintf("%026d,", i)) {
				t.Fatalf("row %d is %s", i, line)
			}
		}
	}
}
