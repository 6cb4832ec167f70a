package backup

import (
	"context"
	"errors"
	"time"
)

type failure struct {
	err   error
	since time.Time
}

// repeat runs a step now and at each tick, and returns when it is time to give up.
func (r *replicator) repeat(ctx context.Context, name string, ticks <-chan time.Time, step func(context.Context) error) error {
	for ; ; <-ticks {
		err := step(ctx)
		if failing := r.record(name, err); failing > giveUpAfter || errors.Is(err, errBacklog) {
			return err
		}
	}
}

// record tells the parent how a step ended, and returns how long it has been failing.
func (r *replicator) record(step string, err error) (failing time.Duration) {
	r.state.Lock()
	defer r.state.Unlock()
	earlier, failedBefore := r.state.failures[step]
	switch {
	case err == nil:
		delete(r.state.failures, step)
	case failedBefore:
		r.state.failures[step], failing = failure{err, earlier.since}, time.Since(earlier.since)
	default:
		r.state.failures[step] = failure{err, time.Now()}
	}
	now := r.state.uploaded
	for _, name := range []string{"upkeep", "manifest", "capture", "upload", "check"} {
		if f, ok := r.state.failures[name]; ok {
			now.Error = name + ": " + f.err.Error()
		}
	}
	// Before the first upload, silence keeps the last child's error standing.
	if now != (report{}) {
		r.tell(now)
	}
	return failing
}
