// Package turns has a node's reports read one after another, which leaves taps
// their connections and their share of the cores.
package turns

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"tapline/storage"
)

const (
	// Each turn holds one of the connections of storage.Reports.
	mostAtOnce = 6
	// A read that takes longer steps aside, so that it does not hold up every dashboard.
	longRead = time.Second
)

// Queue serves reads in the order of their arrival.
type Queue struct {
	db          *storage.DB
	turns, long *semaphore.Weighted
}

// New returns a queue that keeps half of the cores busy, and one more with a long read.
func New(db *storage.DB, cores int) *Queue {
	atOnce := min(max(cores/2, 1), mostAtOnce)
	return &Queue{db, semaphore.NewWeighted(int64(atOnce)), semaphore.NewWeighted(1)}
}

// View is storage.DB.View, after a wait for a turn.
func (q *Queue) View(ctx context.Context, read func(storage.Querier) error) error {
	if err := q.turns.Acquire(ctx, 1); err != nil {
		return err
	}
	reading, done := context.WithCancel(context.WithoutCancel(ctx))
	defer done()
	go q.hold(reading)
	return q.db.View(storage.Reports.For(ctx, 0), read)
}

// hold keeps a turn until its read is done, or has moved to the place for a long one.
func (q *Queue) hold(reading context.Context) {
	defer q.turns.Release(1)
	select {
	case <-reading.Done():
	case <-time.After(longRead):
		if q.long.Acquire(reading, 1) == nil {
			context.AfterFunc(reading, func() { q.long.Release(1) })
		}
	}
}
