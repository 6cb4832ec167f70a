package reports

import (
	"context"

	"golang.org/x/sync/errgroup"

	"tapline/storage"
	"tapline/storage/reports"
)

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
