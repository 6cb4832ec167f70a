package revenue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"tapline/jobs"
	"tapline/node/frame/core"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/money"
	"tapline/storage/revenue"
)

const (
	shortestRest, longestRest = 100 * time.Millisecond, time.Second // between two looks at the wants

	// longestDayWait is how long an amount waits for a source of its own day's rate that is down.
	longestDayWait = 24 * time.Hour
	accountsAtOnce = 200
)

// rates downloads exchange rates on the primary: daily, and as soon as an amount wants one.
// An empty URL is a source that is not called.
type rates struct {
	replica                         *core.Replica
	log                             *slog.Logger
	ecbURL, secondURL, secondMirror string
}

func newRates(replica *core.Replica, outside settings.Outside, log *slog.Logger) *rates {
	return &rates{replica, log, outside.ECBURL, outside.RatesURL, outside.RatesMirror}
}

func (r *rates) hasSource() bool { return r.ecbURL != "" || r.secondURL != "" }

// worker is what a download writes through and reports to: a job's step, or else unscheduled.
type worker interface {
	Reader(context.Context) storage.Querier
	Update(context.Context, func(*storage.Tx) error) error
	Count(name string, n int64)
	Note(format string, args ...any)
}

type unscheduled struct{ *rates }

func (u unscheduled) Reader(ctx context.Context) storage.Querier { return u.replica.DB.Reader(ctx) }

func (u unscheduled) Update(ctx context.Context, fn func(*storage.Tx) error) error {
	return u.replica.DB.Update(storage.Named(ctx, "rates"), fn)
}

func (unscheduled) Count(string, int64) {}

func (u unscheduled) Note(format string, args ...any) {
	u.log.Warn("exchange rates were left out", "cause", fmt.Sprintf(format, args...))
}

// monitor gives each source a goroutine, so that one which hangs holds up only its own currencies.
func (r *rates) monitor(ctx context.Context) {
	jobs.WhilePrimary(ctx, r.replica.Cluster, func(term context.Context) {
		for !r.replica.Cluster.Migrated() {
			if !jobs.Sleep(term, shortestRest) {
				return
			}
		}
		var running sync.WaitGroup
		defer running.Wait()
		if r.ecbURL != "" {
			running.Go(func() { r.repeat(term, r.askECB) })
		}
		if r.secondURL != "" {
			running.Go(func() { r.repeat(term, r.askSecond) })
		}
		r.repeat(term, r.endWaits)
	})
}

func (r *rates) repeat(term context.Context, work func(context.Context, worker) error) {
	for ok := true; ok; ok = jobs.Sleep(term, shortestRest) {
		applied := r.replica.DB.Applied()
		r.report(term, work(term, unscheduled{r}))
		idle, cancel := context.WithTimeout(term, longestRest)
		_ = r.replica.DB.WaitApplied(idle, applied+1) // a pause ends with no commit
		cancel()
	}
}

func (r *rates) report(term context.Context, err error) {
	if err != nil && term.Err() == nil && !errors.Is(err, storage.ErrUnavailable) {
		r.log.Warn("exchange rates could not be fetched", "error", err)
	}
}

// endWaits has amounts converted once their rate has come, or no source can give that of their day.
func (r *rates) endWaits(ctx context.Context, w worker) error {
	wants, err := money.Wants(w.Reader(ctx))
	if err != nil || len(wants) == 0 {
		return err
	}
	known, err := r.stateOf(w.Reader(ctx))
	if err != nil {
		return err
	}
	isComing := map[string]bool{} // by currency: a later day's rate, which may be the one to fall back on
	for _, want := range slices.Backward(wants) {
		waits, err := r.stillWaits(w.Reader(ctx), known, want)
		if err != nil {
			return err
		}
		isComing[want.Currency] = isComing[want.Currency] || waits
		if !want.IsMet && isComing[want.Currency] {
			continue
		}
		if err := w.Update(ctx, func(tx *storage.Tx) error { return endWait(tx, want) }); err != nil {
			return err
		}
	}
	return nil
}

func endWait(tx *storage.Tx, want money.Want) error {
	accountIDs, err := want.End(tx, accountsAtOnce)
	if err != nil {
		return err
	}
	for _, id := range accountIDs {
		if err := revenue.ConvertLater(tx, id); err != nil {
			return err
		}
	}
	return nil
}
