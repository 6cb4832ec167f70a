package node

import (
	"context"
	"sync"
	"time"

	"tapline/jobs"
	"tapline/jobs/sweep"
	"tapline/storage/jobruns"
)

const upkeepPoll = time.Second

// upkeep remembers the last sweep whose space this node has given back.
type upkeep struct {
	mu    sync.Mutex
	known bool
	sweep int64
}

func (n *Node) monitorUpkeep(ctx context.Context) {
	for ctx.Err() == nil {
		n.compactAfterSweep(ctx)
		select {
		case <-time.After(upkeepPoll):
		case <-ctx.Done():
		}
	}
}

// compactAfterSweep shrinks this node's file if a sweep has ended since the
// last call. One that ended before the node started waits for the next.
func (n *Node) compactAfterSweep(ctx context.Context) {
	n.upkeep.mu.Lock()
	defer n.upkeep.mu.Unlock()
	last, err := jobruns.LastFinished(n.DB.Reader(ctx), jobs.Daily, sweep.Name)
	if err != nil && n.DB.HasSchema() {
		return // the next call tries again
	}
	due := n.upkeep.known && last > n.upkeep.sweep
	if n.upkeep.known, n.upkeep.sweep = true, last; !due {
		return
	}
	if err := n.DB.Compact(ctx); err != nil && ctx.Err() == nil {
		n.Log.Warn("the database file was not compacted", "error", err)
	}
}
