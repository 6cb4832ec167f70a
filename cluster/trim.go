package cluster

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/hashicorp/raft"
)

const (
	trimInterval = 2 * time.Second
	// A start reads the log from the last snapshot on, and a snapshot is cheap.
	entriesPerSnapshot = 256
	// A member that pulls a copy renews its hold well within this.
	logHold = 15 * time.Second
)

func (c *Cluster) monitorLog() {
	var lastSnapshot uint64
	for sleep(c.ctx, trimInterval, nil) {
		running := c.running()
		if running == nil {
			lastSnapshot = 0
			continue
		}
		excess, err := running.store.Excess(c.cfg.LogLimits, time.Now())
		if time.Now().UnixMilli() < c.copies.heldUntil.Load() {
			excess = 0
		}
		if applied := running.AppliedIndex(); err == nil && (excess > 0 || applied >= lastSnapshot+entriesPerSnapshot) {
			if err = c.trimThrough(excess); err == nil {
				lastSnapshot = applied
			}
		}
		c.report("trim", "cannot trim the raft log", err)
	}
}

// trimThrough takes a snapshot and forgets the entries up to index. Raft trims
// only by how many entries it leaves.
func (c *Cluster) trimThrough(index uint64) error {
	running := c.consensus.Load()
	trailing := uint64(math.MaxUint64)
	if last := running.LastIndex(); index > 0 {
		trailing = last - min(index, last)
	}
	if err := running.reload(func(config *raft.ReloadableConfig) { config.TrailingLogs = trailing }); err != nil {
		return err
	}
	if err := await(c.ctx, running.Snapshot()); !errors.Is(err, raft.ErrNothingNewToSnapshot) {
		return err
	}
	return nil
}

// serveHoldLog keeps the entries that a member will need once its copy is in.
func (c *Cluster) serveHoldLog(context.Context, none) (none, error) {
	c.copies.heldUntil.Store(time.Now().Add(logHold).UnixMilli())
	return none{}, nil
}
