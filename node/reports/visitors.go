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

// Visitors is the distinct addresses among a range's clicks, as far as retention has kept them.
type Visitors struct {
	Count    int64 `json:"count"`
	Previous int64 `json:"previous"`
	// Estimated says that either number comes from a sample. It is within 1% of the count, 19 times in 20.
	Estimated bool         `json:"estimated"`
	CountedAt storage.Time `json:"counted_at"`
}

type visitorsKey struct {
	accountID int64
	rangeName string
}

// Visitors makes one count at a time, and keeps it for a quarter of an hour.
func (r *Reporter) Visitors(ctx context.Context, accountID int64, within Range) (*Visitors, error) {
	select {
	case r.counting <- struct{}{}:
		defer func() { <-r.counting }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if kept := r.keptVisitors(accountID, within); kept != nil {
		return kept, nil
	}
	counted, err := r.countVisitors(ctx, accountID, within)
	if err == nil {
		r.visitors.Put(visitorsKey{accountID, within.Name}, *counted)
	}
	return counted, err
}

func (r *Reporter) quickVisitors(ctx context.Context, accountID int64, within Range, clicks int64) (*Visitors, error) {
	if clicks > quickClicks {
		return r.keptVisitors(accountID, within), nil
	}
	return r.countVisitors(ctx, accountID, within)
}

func (r *Reporter) keptVisitors(accountID int64, within Range) *Visitors {
	if kept, ok := r.visitors.Get(visitorsKey{accountID, within.Name}); ok && r.now().Sub(kept.CountedAt) < visitorsLife {
		return &kept
	}
	return nil
}

func (r *Reporter) countVisitors(ctx context.Context, accountID int64, within Range) (*Visitors, error) {
	v := &Visitors{CountedAt: r.now()}
	count := func(q storage.Querier, within Range) (int64, error) {
		period := within.of(accountID)
		many, err := period.HasOver(q, exactClicks)
		if err != nil {
			return 0, err
		} else if !many {
			return period.Visitors(q)
		}
		v.Estimated = true
		return r.estimateVisitors(q, accountID, within)
	}
	return v, r.turns.View(ctx, func(q storage.Querier) (err error) {
		if v.Count, err = count(q, within); err == nil {
			v.Previous, err = count(q, within.previous())
		}
		return err
	})
}

// Where nearly every click has its own address, a sample can give more visitors than clicks.
func (r *Reporter) estimateVisitors(q storage.Querier, accountID int64, within Range) (int64, error) {
	estimate, err := within.of(accountID).EstimateVisitors(q)
	if err != nil {
		return 0, err
	}
	result, err := reports.Read(q, r.query(accountID, within, reports.ClickCount))
	return min(estimate, result.Groups[reports.Key{}].Clicks), err
}
