package e2e

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tapline/e2e/harness"
	"tapline/node/frame/table"
	"tapline/node/imports"
)

var importSize = flag.Int("import.links", 100_000, "how many links BenchmarkImport imports")

func firebaseExport(t testing.TB, prefix string, size int) (path string) {
	t.Helper()
	file := bytes.NewBufferString("short_link,link,apn,afl,ibi,ifl,ofl,st,utm_source,utm_campaign,archived,name,creation_timestamp\n")
	for i := range size {
		fmt.Fprintf(file, "https://orchard.page.link/%s%08X,https://orchard.example/p/%d?ref=flyer,com.orchard.app,https://orchard.example/android,com.orchard.app,"+
			"https://orchard.example/ios,https://orchard.example/desktop,Pears,flyer,spring,false,Poster %[3]d,2024-03-04 14:30:00 UTC\n", prefix, uint32(i)*2654435761, i)
	}
	path = filepath.Join(t.TempDir(), "links.csv")
	if err := os.WriteFile(path, file.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestImportThroughAReplica(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 2)
	account, replica, path := c.Seed().Username, c.Others(c.Primary())[0], firebaseExport(t, "a", 600)
	if report := harness.Run[imports.Report](replica, "import", path, "--account", account); report.Created != 600 || len(report.Errors) > 0 {
		t.Fatalf("got %+v", report)
	}
	c.WantCount(600, `SELECT count(*) FROM links WHERE utm_source = 'flyer'`)
	c.Verify()
	if file, err := replica.Try("export-links", "--account", account); err != nil || strings.Count(file, ",flyer,") != 600 {
		t.Errorf("the export has %d bytes: %v", len(file), err)
	}
	if err := os.Truncate(path, table.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	wantFailure(t, replica, "limit of 64 MB", "import", path, "--account", account)

	if err := os.WriteFile(path, []byte("slug,target\nbad slug,https://orchard.example\ngood,https://orchard.example\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	output, err := replica.Try("import", path, "--account", account, "--json")
	var report imports.Report
	if err == nil || json.Unmarshal([]byte(output), &report) != nil || report.Created != 1 || len(report.Errors) != 1 {
		t.Errorf("a file with a bad row gave %s and the error %v", output, err)
	}
}

func TestImportAgainstAURL(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 1)
	account, n := c.Seed(), c.Primary()
	path := filepath.Join(t.TempDir(), "links.csv")
	run := func(label, key string, flags ...string) (string, error) {
		if err := os.WriteFile(path, []byte("Slug,URL,Name\nfig,orchard.example/fig,"+label+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		return n.Try(append([]string{"import", path, "--data-dir", t.TempDir(), "--url", n.URL, "--key", key}, flags...)...)
	}
	for _, step := range []struct {
		label, key, flag, want string
		fails                  bool
	}{
		{"Old", account.SDKKey, "--json", "account_key_required", true},
		{"Old", account.APIKey, "--account=x", "leave one out", true},
		{"Old", account.APIKey, "--json", `"created": 1`, false},
		{"New", account.APIKey, "--dry-run", `line 2, fig: label "Old" → "New"`, false},
		{"#REF!", account.APIKey, "--update", "Refused: line 2", true},
		{"New", account.APIKey, "--update", `label "Old" → "New"`, false},
	} {
		if output, err := run(step.label, step.key, step.flag); (err != nil) != step.fails || !strings.Contains(fmt.Sprint(output, err), step.want) {
			t.Errorf("%+v: got %s, %v", step, output, err)
		}
	}
	c.WantCount(1, `SELECT count(*) FROM links WHERE label = 'New'`)
}

// BenchmarkImport times the whole command on a replica of three nodes.
func BenchmarkImport(b *testing.B) {
	c := harness.Start(b, 3)
	account, replica := c.Seed().Username, c.Others(c.Primary())[0]
	for round := 0; b.Loop(); round++ {
		b.StopTimer()
		path := firebaseExport(b, fmt.Sprint(round), *importSize)
		b.StartTimer()
		if report := harness.Run[imports.Report](replica, "import", path, "--account", account); report.Created != *importSize {
			b.Fatalf("created %d, and refused %d", report.Created, len(report.Errors))
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/import")
	b.ReportMetric(float64(b.N**importSize)/b.Elapsed().Seconds(), "links/s")
}
