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
		var err error
		lastSnapshot, err = c.trimIfDue(running, lastSnapshot)
		c.report("trim", "cannot trim the raft log", err)
	}
}

// trimIfDue returns the index of the last snapshot.
//
// A hold stops snapshots too: raft sends a member the newest one, and a copy
// that is behind it would be pulled again, under load for ever. Age still
// counts, or a member whose pulls keep failing would keep erased data here.
func (c *Cluster) trimIfDue(running *consensus, lastSnapshot uint64) (uint64, error) {
	limits, held, applied := c.cfg.LogLimits, c.logIsHeld(), running.AppliedIndex()
	if held {
		limits.Entries, limits.Bytes = math.MaxInt64, math.MaxInt64
	}
	excess, err := running.store.Excess(limits, c.cfg.Clock.Now())
	if err != nil || excess == 0 && (held || applied < lastSnapshot+entriesPerSnapshot) {
		return lastSnapshot, err
	}
	if err := c.trimThrough(excess); err != nil {
		return lastSnapshot, err
	}
	return applied, nil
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

func (c *Cluster) logIsHeld() bool { return time.Now().UnixMilli() < c.copies.heldUntil.Load() }
