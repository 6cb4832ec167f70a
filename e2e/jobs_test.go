package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/storage"
	"tapline/storage/jobruns"
	"tapline/testenv/apitest"
)

const countExpired = `SELECT count(*) FROM clicks WHERE routing_rule = 'expired'`

// plantExpiredClicks restarts the nodes with taps from 410 to 430 days ago. No
// request can make a row that old, so the same rows go into each stopped node's file.
func plantExpiredClicks(t testing.TB, c *harness.Cluster, count int, env ...string) {
	const span = 20 * 24 * time.Hour
	insert := fmt.Sprintf(`WITH RECURSIVE each(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM each WHERE i + 1 < %[1]d)
		INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, device_type, os, browser, lang,
			ip_hash, ip_raw, country, city, accept_language, ua_raw, routing_rule)
		SELECT printf('%%026d', i), user_id, %[2]d + i * %[3]d / %[1]d, seq, slug, kind, 'web', 'android', 'Android', 'Firefox', 'en',
			unhex(printf('%%08x%%056d', i * 2654435761 %% 4294967296, i)), printf('198.51.%%d.%%d', i / 256 %% 256, i %% 256),
			'NL', 'Utrecht', 'en-GB,en;q=0.9', '%[4]s', 'expired'
		FROM links, each`, count, time.Now().AddDate(0, 0, -430).UnixMilli(), span.Milliseconds(), apitest.Android)
	plant(t, c, insert, env...)
}

// plant runs a statement in each stopped node's file, and starts the nodes again.
func plant(t testing.TB, c *harness.Cluster, insert string, env ...string) {
	t.Helper()
	c.Settle()
	for _, n := range c.Nodes {
		n.Kill()
	}
	for _, n := range c.Nodes {
		n.Plant(insert)
	}
	for _, n := range c.Nodes {
		n.Env = append(n.Env, env...)
		n.Start()
	}
}

func TestEachSlotRunsOnceThroughKillsAndAPartition(t *testing.T) {
	t.Parallel()
	const planted = 1000
	c := harness.Start(t, 3)
	c.Seed()
	// One row for each round trip makes the sweep last through every failure.
	c.SetRoundTrip(60 * time.Millisecond)
	plantExpiredClicks(t, c, planted, "HOURLY_CRON=* * * * * *", "DAILY_CRON=*/2 * * * * *", "RETENTION_BATCH_ROWS=1")
	load := harness.Tap(t, c.Nodes...)
	awaitSweeping := func(n *harness.Node) {
		left := n.Count(countExpired)
		apitest.Eventually(t, "the sweep to go on", func() bool { return n.Count(countExpired) < left-2 })
	}

	for range 2 {
		victim := c.Primary()
		awaitSweeping(victim)
		victim.Kill()
		c.Primary()
		victim.Start()
		victim.AwaitCaughtUp()
	}
	cutOff := c.Primary()
	awaitSweeping(cutOff)
	c.Partition(cutOff)
	awaitSweeping(c.Others(cutOff)[0])
	c.Heal()
	c.SetRoundTrip(0)

	healed := fmt.Sprintf(`SELECT count(*) FROM job_runs WHERE status = 'running' AND slot < %d`, time.Now().UnixMilli())
	for _, n := range c.Nodes {
		apitest.Eventually(t, "the interrupted runs to finish", func() bool { return n.Count(countExpired) == 0 && n.Count(healed) == 0 })
	}
	load.WantStored(c)
	c.WantCount(planted, `SELECT sum(clicks) FROM link_daily WHERE day <= (SELECT frozen_through FROM rollup_state)`)

	slots, mostClaims, deleted := map[string]bool{}, int64(0), int64(0)
	for _, run := range harness.Run[[]jobruns.Run](cutOff, "jobs", "history", "--limit=1000") {
		slot := run.Trigger + " " + run.Slot.String()
		if slots[slot] || run.Status == jobruns.Failed {
			t.Errorf("%s ran twice, or failed: %+v", slot, run)
		}
		slots[slot], mostClaims = true, max(mostClaims, run.Claims)
		for _, job := range run.Jobs {
			deleted += job.Counts["deleted"]
		}
	}
	if deleted != planted {
		t.Errorf("the history counts %d deleted rows of %d", deleted, planted)
	}
	if mostClaims < 4 {
		t.Errorf("the sweep was claimed %d times, through three failures", mostClaims)
	}
}

func TestASweepAskedOfAReplicaShrinksEveryNodesFile(t *testing.T) {
	t.Parallel()
	const planted = 20_000
	c := harness.Start(t, 3)
	c.Seed()
	c.Settle()
	// Every table and index has a page, however empty it is.
	empty := c.Primary().Count(`SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`)
	plantExpiredClicks(t, c, planted)
	c.Settle()
	replica := c.Others(c.Primary())[0]
	full := databaseBytes(t, replica)

	out, err := replica.Try("jobs", "run", "daily", "--dry-run")
	if err != nil || !strings.Contains(strings.Join(strings.Fields(out), " "), fmt.Sprintf("clicks swept %[1]d 0 0 orchard %[1]d 0 0", planted)) {
		t.Errorf("the dry run printed\n%s(%v)", out, err)
	}
	c.WantCount(planted, countExpired)
	c.WantCount(0, `SELECT count(*) FROM job_runs`)
	if _, err := replica.Try("jobs", "run", "weekly"); err == nil {
		t.Error("an unknown trigger succeeded")
	}

	if run := harness.Run[jobruns.Run](replica, "jobs", "run", "daily"); run.Status != jobruns.Succeeded || run.NodeID == storage.Text(replica.ID()) {
		t.Errorf("got %+v", run)
	}
	for _, n := range c.Nodes {
		apitest.Eventually(t, "the file to shrink", func() bool { return databaseBytes(t, n)-empty < (full-empty)/20 })
	}
	c.Verify()
	c.WantCount(0, countExpired)
}

func databaseBytes(t testing.TB, n *harness.Node) int64 {
	path := filepath.Join(n.Dir, storage.FileName)
	file, noFile := os.Stat(path)
	wal, noWAL := os.Stat(path + "-wal")
	if err := errors.Join(noFile, noWAL); err != nil {
		t.Fatal(err)
	}
	return file.Size() + wal.Size()
}
