package e2e

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/testenv/apitest"
)

func TestARollingUpgradeFailsNoRequestToAReadyNode(t *testing.T) {
	t.Parallel()
	next := harness.BinaryWithMigration(t, `ALTER TABLE clicks ADD COLUMN next TEXT; ALTER TABLE links ADD COLUMN next TEXT;
		CREATE TABLE next (id INTEGER PRIMARY KEY) STRICT;`)
	c := harness.StartRelease(t, 3, "SHUTDOWN_DELAY=2s")
	account := c.Seed()

	ctx, stop := context.WithCancel(t.Context())
	var clients sync.WaitGroup
	defer clients.Wait()
	defer stop()
	var taps, links, slugs atomic.Int64
	keepSending := func(n *harness.Node, want int, done *atomic.Int64, send func() (apitest.Response, error)) {
		for pace := time.Tick(20 * time.Millisecond); ctx.Err() == nil; <-pace {
			if !n.Ready() {
				continue
			}
			if response, err := send(); err != nil || response.Status != want {
				t.Errorf("%s was ready, and answered %d %s %v", n.Name, response.Status, response.Body, err)
				return
			}
			done.Add(1)
		}
	}
	for _, n := range c.Nodes {
		clients.Go(func() {
			keepSending(n, http.StatusFound, &taps, func() (apitest.Response, error) {
				return n.Phone().Try(t.Context(), http.MethodGet, harness.LinkPath, nil)
			})
		})
		clients.Go(func() {
			keepSending(n, http.StatusCreated, &links, func() (apitest.Response, error) {
				return n.Client(account.APIKey).Try(t.Context(), http.MethodPost, "links", fmt.Sprintf(`{"slug":"link%d"}`, slugs.Add(1)))
			})
		})
	}

	// A replica goes first, so the old release is the one to apply the migration.
	primary := c.Primary()
	for _, n := range []*harness.Node{c.Others(primary)[0], primary, c.Others(primary)[1]} {
		n.Stop()
		n.Binary = next
		n.Start()
		n.AwaitCaughtUp()
	}
	stop()
	clients.Wait()
	c.Verify()
	c.WantCount(taps.Load(), `SELECT count(*) FROM clicks WHERE next IS NULL`)
	c.WantCount(links.Load()+1, `SELECT count(*) FROM links`)
	if taps.Load() == 0 || links.Load() == 0 {
		t.Error("there was no load")
	}
}
