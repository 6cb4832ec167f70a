package faults

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/testenv/apitest"
)

// Half of the requests are given up early, which cancels them at any stage. The
// others outwait an election.
func patience() time.Duration { return []time.Duration{time.Second, 12 * time.Second}[rand.IntN(2)] }

// clients use the cluster, and remember what it told them.
type clients struct {
	t       *testing.T
	cluster *harness.Cluster
	key     string

	tappers []*tapper
	links   history
	credits history

	linkOperations atomic.Int64

	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func startClients(t *testing.T, cluster *harness.Cluster) *clients {
	c := &clients{t: t, cluster: cluster, key: cluster.Seed().APIKey}
	cluster.Nodes[0].Client(c.key).Post("links", `{"slug":"invite"}`).Want(http.StatusCreated)
	cluster.Settle()
	c.ctx, c.cancel = context.WithCancel(context.Background())
	t.Cleanup(c.stop)
	for _, n := range cluster.Nodes {
		tapper := &tapper{t: t, node: n, volume: &volume{}}
		c.tappers = append(c.tappers, tapper)
		c.repeat(40*time.Millisecond, tapper.tap)
		c.repeat(150*time.Millisecond, func() { c.useLink(n) })
	}
	c.repeat(200*time.Millisecond, c.raceForAClick)
	return c
}

func (c *clients) repeat(every time.Duration, do func()) {
	c.running.Go(func() {
		for pace := time.Tick(every); c.ctx.Err() == nil; <-pace {
			do()
		}
	})
}

func (c *clients) stop() {
	c.cancel()
	c.running.Wait()
}

func (c *clients) at(n *harness.Node) *tapper { return c.tappers[slices.Index(c.cluster.Nodes, n)] }

func (c *clients) anyNode() *harness.Node { return c.cluster.Nodes[rand.IntN(len(c.cluster.Nodes))] }

// call reports whether the answer says what became of the request.
func (c *clients) call(n *harness.Node, method, path string, body any) (apitest.Response, bool) {
	ctx, cancel := context.WithTimeout(context.Background(), patience())
	defer cancel()
	response, err := n.Client(c.key).Try(ctx, method, path, body)
	if err != nil || response.Status == http.StatusServiceUnavailable {
		return response, false
	}
	if !slices.Contains([]int{http.StatusOK, http.StatusCreated, http.StatusNotFound, http.StatusConflict}, response.Status) {
		c.t.Errorf("%s %s at %s: %d %s", method, path, n.Name, response.Status, response.Body)
	}
	return response, true
}

// awaitProgress waits until links are written and installs judged again.
func (c *clients) awaitProgress() {
	links, credits := c.links.answered.Load(), c.credits.answered.Load()
	apitest.Eventually(c.t, "writes to resume", func() bool { return c.links.answered.Load() > links && c.credits.answered.Load() > credits })
}

func (c *clients) check() {
	c.checkTaps()
	c.checkLinks()
	c.checkCredits()
	c.cluster.WantCount(0, `SELECT count(*) FROM dead_letters`)
}

func rows[T any](c *clients, query string) []T {
	return harness.Run[[]T](c.cluster.Nodes[0], "sql", query)
}
