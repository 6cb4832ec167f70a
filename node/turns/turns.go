// Package turns has a node's reports read one after another, which leaves taps
// their connections and their share of the cores.
package turns

import (
	"context"
	"time"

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
	turns, long chan struct{}
}

// New returns a queue that keeps half of the cores busy, and one more with a long read.
func New(db *storage.DB, cores int) *Queue {
	return &Queue{db, make(chan struct{}, min(max(cores/2, 1), mostAtOnce)), make(chan struct{}, 1)}
}

// View is storage.DB.View, after a wait for a turn.
func (q *Queue) View(ctx context.Context, read func(storage.Querier) error) error {
	select {
	case q.turns <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	done := make(chan struct{})
	defer close(done)
	go q.hold(done)
	return q.db.View(storage.Reports.For(ctx, 0), read)
}

// hold keeps a turn until its read is done, or has moved to the place for a long one.
func (q *Queue) hold(done <-chan struct{}) {
	select {
	case <-done:
	case <-time.After(longRead):
		select {
		case <-done:
		case q.long <- struct{}{}:
			defer func() { <-done; <-q.long }()
		}
	}
	<-q.turns
}
