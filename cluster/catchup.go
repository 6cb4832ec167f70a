package cluster

import (
	"context"
	"fmt"
	"time"

	"tapline/storage"
)

const (
	catchUpTimeout = 2 * time.Second
	// Checks start at most this often, however many misses there are.
	catchUpSpacing = 2 * time.Millisecond
)

// TryCatchUp returns nil once this replica holds every write that was
// acknowledged before the call. With no primary it fails at once, with a
// storage.ErrUnavailable.
func (c *Cluster) TryCatchUp(ctx context.Context) error {
	if c.leader.Load().id == "" {
		return ErrNoPrimary
	}
	outcome := make(chan error, 1)
	c.catchUps.join(none{}, outcome)
	select {
	case err := <-outcome:
		return err
	case <-ctx.Done():
		return fmt.Errorf("%w: %w", storage.ErrUnavailable, ctx.Err())
	case <-c.ctx.Done():
		return ErrNoPrimary
	}
}

// CatchUp is TryCatchUp, but waits out an election.
func (c *Cluster) CatchUp(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, commandHold/2)
	defer cancel()
	return c.retry(ctx, func() error { return c.TryCatchUp(ctx) })
}

func (c *Cluster) catchUpNow(none) error {
	ctx, cancel := context.WithTimeout(c.ctx, catchUpTimeout)
	defer cancel()
	index, err := c.calls.readIndex.once(ctx, none{})
	if err == nil && c.db.WaitApplied(ctx, index) != nil {
		return fmt.Errorf("%w: this replica is behind the primary", storage.ErrUnavailable)
	}
	return err
}

func (c *Cluster) serveReadIndex(context.Context, none) (uint64, error) {
	log := replicatedLog{c}
	term, err := log.Lead()
	if err != nil {
		return 0, err
	}
	return c.db.Applied(), log.Confirm(term)
}
