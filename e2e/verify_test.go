package e2e

import (
	"database/sql"
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"tapline/cluster"
	"tapline/e2e/harness"
	"tapline/storage"
	"tapline/testenv/apitest"
)

func TestVerifyFindsAChangedRowAndTheReplicaHeals(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	c.Seed()
	c.Verify()

	changed := c.Others(c.Primary())[0]
	file, err := sql.Open("sqlite3", filepath.Join(changed.Dir, storage.FileName))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := file.Exec(`UPDATE links SET click_count = 99`); err != nil {
		t.Fatal(err)
	}

	output, err := c.Primary().Try("cluster", "verify", "--json")
	var result cluster.Verification
	if err == nil || json.Unmarshal([]byte(output), &result) != nil || result.OK {
		t.Fatalf("cluster verify: %v %s", err, output)
	}
	for _, verdict := range result.Nodes {
		if guilty := verdict.ID == changed.ID(); verdict.OK == guilty || guilty && !slices.Equal(verdict.Differs, []string{"links"}) {
			t.Errorf("%s was changed, and the verdict is %+v", changed.ID(), verdict)
		}
	}
	apitest.Eventually(t, "the replica to heal", func() bool { return changed.Count(`SELECT click_count FROM links`) == 0 })
	c.Verify()
}
