package reports

import (
	"cmp"
	"context"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/reports"
)

const day = 24 * time.Hour

// Range is the time that a report covers. To is left out.
type Range struct {
	Name string       `json:"name"`
	From storage.Time `json:"from"`
	To   storage.Time `json:"to"`
}

// Range returns 7d, the default, which is the last 168 hours; or 30d or 90d,
// which are whole UTC days ending today.
func (r *Reporter) Range(name string) (Range, error) {
	now := r.now() + 1
	tomorrow := storage.Time(reports.DayOf(now - 1)).Add(day)
	switch cmp.Or(name, "7d") {
	case "7d":
		return Range{"7d", now.Add(-7 * day), now}, nil
	case "30d":
		return Range{name, tomorrow.Add(-30 * day), tomorrow}, nil
	case "90d":
		return Range{name, tomorrow.Add(-90 * day), tomorrow}, nil
	}
	return Range{}, refusal.InvalidField("range", "must be 7d, 30d or 90d")
}

func (r Range) previous() Range { return Range{r.Name, r.From - (r.To - r.From), r.From} }

func (r Range) of(accountID int64) reports.Period {
	return reports.Period{AccountID: accountID, From: r.From, To: r.To}
}

// A read fills in a part of a report, from a view of its own.
type read func(storage.Querier) error

func (r *Reporter) together(ctx context.Context, reads ...read) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, run := range reads {
		group.Go(func() error { return r.turns.View(ctx, run) })
	}
	return group.Wait()
}

// into makes a read of a query.
func into[T any](target *T, query func(storage.Querier) (T, error)) read {
	return func(q storage.Querier) (err error) {
		*target, err = query(q)
		return err
	}
}

// top is into for a query with a limit.
func top[T any](target *T, query func(storage.Querier, int) (T, error), limit int) read {
	return into(target, func(q storage.Querier) (T, error) { return query(q, limit) })
}

// query asks the rollups for one total of a range.
func (r *Reporter) query(accountID int64, within Range, metrics ...reports.Metric) reports.Query {
	return reports.Query{
		AccountID: accountID, ReengagementHours: r.windows.ReengagementHours,
		Edges: []storage.Time{within.From, within.To}, Metrics: metrics,
	}
}

// Percent is part per hundred of whole, to one decimal. It is 0 for an empty whole.
func Percent(part, whole int64) float64 {
	if whole <= 0 {
		return 0
	}
	return math.Round(1000*float64(part)/float64(whole)) / 10
}
