package operator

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

func (j *Jobs) monitorUpkeep(ctx context.Context) {
	for ctx.Err() == nil {
		j.compactAfterSweep(ctx)
		jobs.Sleep(ctx, upkeepPoll)
	}
}

// compactAfterSweep shrinks this node's file if a sweep has ended since the
// last call. One that ended before the node started waits for the next.
func (j *Jobs) compactAfterSweep(ctx context.Context) {
	j.upkeep.mu.Lock()
	defer j.upkeep.mu.Unlock()
	last, err := jobruns.LastFinished(j.replica.DB.Reader(ctx), jobs.Daily, sweep.Name)
	if err != nil && j.replica.DB.HasSchema() {
		return // the next call tries again
	}
	due := j.upkeep.known && last > j.upkeep.sweep
	if j.upkeep.known, j.upkeep.sweep = true, last; !due {
		return
	}
	if err := j.replica.DB.Compact(ctx); err != nil && ctx.Err() == nil {
		j.scheduler.Log.Warn("the database file was not compacted", "error", err)
	}
}
