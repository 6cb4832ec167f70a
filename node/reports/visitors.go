package reports

import (
	"context"
	"time"

	"tapline/storage"
)

// Distinct addresses cannot be added up from daily totals, so an exact count
// reads every click. A large one is made apart from the overview, and kept.
const (
	quickClicks  = 50_000
	visitorsLife = 15 * time.Minute
)

// Visitors is the distinct addresses among a range's clicks, as far as retention has kept them.
type Visitors struct {
	Count     int64        `json:"count"`
	Previous  int64        `json:"previous"`
	CountedAt storage.Time `json:"counted_at"`
}

type visitorsKey struct {
	accountID int64
	rangeName string
}

// Visitors can take seconds. A node makes one such count at a time, and keeps it for a quarter of an hour.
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
	if kept, ok := r.visitors.Get(visitorsKey{accountID, within.Name}); ok && r.core.Now().Sub(kept.CountedAt) < visitorsLife {
		return &kept
	}
	return nil
}

func (r *Reporter) countVisitors(ctx context.Context, accountID int64, within Range) (*Visitors, error) {
	v := &Visitors{CountedAt: r.core.Now()}
	return v, r.core.DB.View(ctx, func(q storage.Querier) (err error) {
		if v.Count, err = within.of(accountID).Visitors(q); err == nil {
			v.Previous, err = within.previous().of(accountID).Visitors(q)
		}
		return err
	})
}
