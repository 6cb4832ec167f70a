package harness

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tapline/testenv/apitest"
)

const tapInterval = 5 * time.Millisecond

// Load is steady taps on LinkPath.
type Load struct {
	// Sent counts requests, and Answered the redirects among them.
	Sent, Answered atomic.Int64

	t       testing.TB
	stop    context.CancelFunc
	tappers sync.WaitGroup
}

// Tap keeps tapping at each node, up or down, until Stop.
func Tap(t testing.TB, nodes ...*Node) *Load {
	ctx, stop := context.WithCancel(context.Background())
	l := &Load{t: t, stop: stop}
	t.Cleanup(l.Stop)
	for _, n := range nodes {
		phone := n.Phone()
		l.tappers.Go(func() {
			for pace := time.Tick(tapInterval); ctx.Err() == nil; <-pace {
				l.Sent.Add(1)
				if response, err := phone.Try(context.Background(), http.MethodGet, LinkPath, nil); err == nil && response.Status == http.StatusFound {
					l.Answered.Add(1)
				}
			}
		})
	}
	return l
}

// Await waits until this many more taps are answered.
func (l *Load) Await(more int64) {
	l.t.Helper()
	goal := l.Answered.Load() + more
	apitest.Eventually(l.t, "taps to be answered", func() bool { return l.Answered.Load() >= goal })
}

// Stop waits for the taps in flight.
func (l *Load) Stop() {
	l.stop()
	l.tappers.Wait()
}

// WantStored stops, verifies the cluster, and fails the test unless each
// answered tap is stored and counted once.
func (l *Load) WantStored(c *Cluster) {
	l.t.Helper()
	l.Stop()
	c.Verify()
	stored := c.Nodes[0].Count(`SELECT count(*) FROM clicks`)
	if stored < l.Answered.Load() || stored > l.Sent.Load() {
		l.t.Errorf("%d clicks are stored, with %d taps answered and %d sent", stored, l.Answered.Load(), l.Sent.Load())
	}
	c.WantCount(stored, `SELECT sum(click_count) FROM links`)
	c.WantCount(0, `SELECT count(*) FROM dead_letters`)
}
