package e2e

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tapline/e2e/harness"
	"tapline/storage"
	"tapline/testenv/apitest"
)

// damage stops a node, and overwrites the first page of a table or index.
func damage(t *testing.T, n *harness.Node, name string) {
	t.Helper()
	size := n.Count(`PRAGMA page_size`)
	page := n.Count(`SELECT coalesce(max(rootpage), 1) FROM sqlite_schema WHERE name = '` + name + `'`)
	n.Stop()
	file, err := os.OpenFile(filepath.Join(n.Dir, storage.FileName), os.O_WRONLY, 0)
	if err == nil {
		_, err = file.WriteAt(bytes.Repeat([]byte{0xA5}, int(size)), (page-1)*size)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestADamagedDatabaseIsReplacedFromAPeer(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3, "RAFT_LOG_ENTRIES=1")
	c.Seed()
	victim := c.Nodes[0]
	apitest.Eventually(t, "a log too short to rebuild from", func() bool {
		status := victim.Status()
		return status.FirstLogIndex == 0 || status.FirstLogIndex >= status.AppliedIndex
	})
	for _, tc := range []struct {
		damaged string
		notice  func()
	}{
		{"sqlite_schema", func() {}},
		{"links", func() { _, _ = victim.Phone().Try(context.Background(), http.MethodGet, harness.LinkPath, nil) }},
		{"app_installs_by_time", func() { _, _ = victim.Try("jobs", "run", "daily") }},
	} {
		copies := strings.Count(victim.Log(), installedCopy)
		damage(t, victim, tc.damaged)
		victim.Start()
		tc.notice()
		apitest.Eventually(t, "a copy after damage to "+tc.damaged, func() bool { return strings.Count(victim.Log(), installedCopy) > copies })
		c.Verify()
	}
	if left, _ := filepath.Glob(filepath.Join(victim.Dir, "*.damaged*")); len(left) > 0 {
		t.Errorf("%s still holds personal data", left)
	}
}

func TestAPrimaryWithADamagedTableLosesNoTap(t *testing.T) {
	t.Parallel()
	c := harness.Start(t, 3)
	c.Seed()
	victim := c.Nodes[0]
	damage(t, victim, "clicks")
	victim.Start()
	c.Settle()
	wantOutput(t, victim, "is the primary", "cluster", "transfer", victim.ID())
	load := harness.Tap(t, c.Nodes...)
	apitest.Eventually(t, "a copy", func() bool { return victim.Status().Role == "replica" && len(victim.Status().Problems) == 0 })
	load.Await(50)
	load.WantStored(c)
}

func TestALoneNodeLeavesItsDamagedFileAlone(t *testing.T) {
	t.Parallel()
	n := harness.NewNode(t, "lone")
	n.Start()
	n.Seed()
	damage(t, n, "sqlite_schema")
	wantFailure(t, n, "restore a backup", "serve")
	if file, err := os.ReadFile(filepath.Join(n.Dir, storage.FileName)); err != nil || !bytes.Contains(file, []byte("pears")) {
		t.Errorf("the file was not kept: %v", err)
	}
}

func TestOnlyDamageHasTheFileChecked(t *testing.T) {
	t.Parallel()
	const checking = "checking the database file"
	c := harness.Start(t, 1)
	n, account := c.Nodes[0], c.Seed()
	plant(t, c, `DROP TABLE site_keys`)
	if answer, _ := n.Client(account.APIKey).Try(t.Context(), http.MethodGet, "site-keys", nil); answer.Status != http.StatusInternalServerError {
		t.Fatalf("a missing table gave %d", answer.Status)
	}
	damage(t, n, "links")
	if strings.Contains(n.Log(), checking) {
		t.Error("a 500 had the file checked")
	}
	n.Start()
	for range 3 {
		_, _ = n.Phone().Try(t.Context(), http.MethodGet, harness.LinkPath, nil)
	}
	apitest.Eventually(t, "the damage to be reported", func() bool {
		return strings.Contains(strings.Join(n.Status().Problems, " "), "must be replaced")
	})
	if checks := strings.Count(n.Log(), checking); checks != 1 {
		t.Errorf("the file was checked %d times", checks)
	}
}
