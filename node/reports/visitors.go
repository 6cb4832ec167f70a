package reports

import (
	"context"
	"time"

	"tapline/storage"
	"tapline/storage/reports"
)

// Distinct addresses cannot be added up from daily totals, so an exact count
// reads every click. A large one is made apart from the overview, and kept. A
// larger one still is estimated.
const (
	quickClicks  = 50_000
	exactClicks  = 250_000
	visitorsLife = 15 * time.Minute
)

// Visitors is the distinct addresses among a window's clicks.
type Visitors struct {
	Count     int64        `json:"count" jsonschema:"The window's."`
	Since     storage.Time `json:"since" jsonschema:"Null, unless the count has only the clicks from this time: earlier ones have no address."`
	Previous  *int64       `json:"previous" jsonschema:"The comparison's. Null if there is none, or its earlier clicks have no address."`
	Estimated bool         `json:"estimated" jsonschema:"Whether either comes from a sample. That is within 1% of the count, 19 times in 20."`
	CountedAt storage.Time `json:"counted_at" openapi:"required" jsonschema:"When they were counted, up to 15 minutes ago."`
}

type visitorsKey struct {
	window   reports.Period
	compared [2]string // its first and last bucket, since its end moves on
}

func visitorsKeyOf(accountID int64, s Scope) visitorsKey {
	other, _ := s.Window.Compared()
	return visitorsKey{s.period(accountID), [2]string{other.Start, other.End}}
}

// Visitors makes one count at a time, and keeps it for a quarter of an hour. Under a filter there is none.
func (r *Reporter) Visitors(ctx context.Context, accountID int64, s Scope) (*Visitors, error) {
	if len(s.Filters) > 0 {
		return nil, nil
	}
	select {
	case r.counting <- struct{}{}:
		defer func() { <-r.counting }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if kept := r.keptVisitors(accountID, s); kept != nil {
		return kept, nil
	}
	counted, err := r.countVisitors(ctx, accountID, s)
	if err == nil {
		r.visitors.Put(visitorsKeyOf(accountID, s), *counted)
	}
	return counted, err
}

func (r *Reporter) quickVisitors(ctx context.Context, accountID int64, s Scope, clicks int64) (*Visitors, error) {
	switch {
	case len(s.Filters) > 0:
		return nil, nil
	case clicks > quickClicks:
		return r.keptVisitors(accountID, s), nil
	}
	return r.countVisitors(ctx, accountID, s)
}

func (r *Reporter) keptVisitors(accountID int64, s Scope) *Visitors {
	if kept, ok := r.visitors.Get(visitorsKeyOf(accountID, s)); ok && r.now().Sub(kept.CountedAt) < visitorsLife {
		return &kept
	}
	return nil
}

func (r *Reporter) countVisitors(ctx context.Context, accountID int64, s Scope) (*Visitors, error) {
	v := &Visitors{CountedAt: r.now()}
	return v, r.turns.View(ctx, func(q storage.Querier) (err error) {
		if v.Count, v.Since, err = r.addresses(q, accountID, s, &v.Estimated); err != nil {
			return err
		}
		previous, compares := s.Previous()
		if !compares {
			return nil
		}
		count, since, err := r.addresses(q, accountID, previous, &v.Estimated)
		if since == 0 {
			v.Previous = &count
		}
		return err
	})
}

// addresses counts a scope's. If its first clicks have none, being swept or imported, it also says from when they do.
func (r *Reporter) addresses(q storage.Querier, accountID int64, s Scope, estimated *bool) (count int64, since storage.Time, err error) {
	period := s.period(accountID)
	if since, err = period.FirstAddress(q); err != nil {
		return 0, 0, err
	}
	query := r.Query(accountID, s, reports.ClickCount)
	query.Edges = []storage.Time{period.From, storage.At(since.UTC().Truncate(quarterHour)), period.To}
	result, err := reports.Read(q, query)
	if err != nil {
		return 0, 0, err
	}
	before, after := result.Groups[reports.Key{}].Clicks, result.Groups[reports.Key{Bucket: 1}].Clicks
	if !result.Partial && 100*before <= after { // an erasure takes a few addresses too
		since = 0
	}
	if before+after <= exactClicks {
		count, err = period.Visitors(q)
		return count, since, err
	}
	// Where nearly every click has its own address, a sample can give more visitors than clicks.
	count, err = period.EstimateVisitors(q)
	*estimated = true
	return min(count, before+after), since, err
}
