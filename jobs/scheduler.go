package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"tapline/storage"
	"tapline/storage/jobruns"
)

const (
	pollInterval = 200 * time.Millisecond
	retryDelay   = time.Second
	// A schedule this far ahead was set by a wrong clock, and must not be waited for.
	maxClockSkew = time.Hour
)

// Leadership is what the scheduler needs of the cluster.
type Leadership interface {
	NodeID() string
	// AwaitPrimacy returns once this node is the primary, with a context that
	// ends when it no longer is. It fails when ctx ends or the node stops.
	AwaitPrimacy(ctx context.Context) (context.Context, error)
}

// Scheduler fires triggers and carries out runs, whenever its node is the primary.
type Scheduler struct {
	DB         *storage.DB
	Leadership Leadership
	Clock      func() time.Time
	Log        *slog.Logger
	Schedules  map[string]Schedule // by trigger
	Jobs       *List

	turns    storage.Shares[string] // by a job's name
	wake     chan struct{}
	makeWake sync.Once
}

// Monitor works until ctx ends.
func (s *Scheduler) Monitor(ctx context.Context) { WhilePrimary(ctx, s.Leadership, s.lead) }

// asked holds a token when someone on this node waits for a run, which then need not wait for the next look.
func (s *Scheduler) asked() chan struct{} {
	s.makeWake.Do(func() { s.wake = make(chan struct{}, 1) })
	return s.wake
}

// rest reports whether ctx still lasts when it is time to look for runs again.
func (s *Scheduler) rest(ctx context.Context) bool {
	select {
	case <-time.After(pollInterval):
	case <-s.asked():
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// lead works on each trigger's oldest open run. Triggers do not wait for each
// other, so a long sweep delays no hourly job.
func (s *Scheduler) lead(ctx context.Context) {
	var workers sync.WaitGroup
	defer workers.Wait()
	var busy sync.Map
	for ok := true; ok; ok = s.rest(ctx) {
		for trigger := range s.Schedules {
			s.backOff(ctx, s.fire(ctx, trigger))
		}
		open, err := jobruns.Open(s.DB.Reader(ctx))
		s.backOff(ctx, err)
		seen := map[string]bool{}
		for _, run := range open {
			if seen[run.Trigger] {
				continue
			}
			seen[run.Trigger] = true
			if _, taken := busy.LoadOrStore(run.Trigger, true); !taken {
				workers.Go(func() {
					defer busy.Delete(run.Trigger)
					s.backOff(ctx, s.carryOut(ctx, run.Seq))
				})
			}
		}
	}
}

// fire adds a run for the trigger's newest slot that has come, unless an
// earlier run is still open. Older missed slots are dropped, since every job
// catches up by itself.
func (s *Scheduler) fire(ctx context.Context, trigger string) error {
	write, err := s.due(s.DB.Reader(ctx), trigger, storage.At(s.Clock()))
	if write == nil {
		return err
	}
	return s.DB.Update(ctx, func(tx *storage.Tx) error {
		if write, err = s.due(tx, trigger, tx.Now()); write == nil {
			return err
		}
		return write(tx)
	})
}

// due returns the write that the trigger needs now, or nil.
func (s *Scheduler) due(q storage.Querier, trigger string, now storage.Time) (func(*storage.Tx) error, error) {
	schedule := s.Schedules[trigger]
	through, err := jobruns.FiredThrough(q, trigger)
	if err != nil || schedule.cron == nil {
		return nil, err
	}
	if through == 0 || through > now.Add(maxClockSkew) {
		return func(tx *storage.Tx) error { return jobruns.SetFiredThrough(tx, trigger, now) }, nil
	}
	slot := schedule.newest(through, now)
	if slot == 0 {
		return nil, nil
	}
	open, err := jobruns.Open(q)
	if err != nil || slices.ContainsFunc(open, func(run jobruns.Run) bool { return run.Trigger == trigger }) {
		return nil, err
	}
	return func(tx *storage.Tx) error { return jobruns.Fire(tx, trigger, slot) }, nil
}

func (s *Scheduler) backOff(ctx context.Context, err error) {
	if err == nil || ctx.Err() != nil {
		return
	}
	if !errors.Is(err, storage.ErrNotPrimary) {
		s.Log.Warn("the scheduler will try again", "error", err)
	}
	Sleep(ctx, retryDelay)
}

// Sleep waits, and reports whether ctx still lasts.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
