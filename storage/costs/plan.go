package costs

import (
	"errors"
	"fmt"
	"slices"

	"tapline/storage"
)

// A plan is applied in one transaction, so these bound the writer's work.
const (
	MaxMonths    = 6000 // that are written, and that are deleted
	maxPlanBytes = 12 << 20
)

// The reasons that a plan is not made, or not applied.
var (
	ErrLargePlan = fmt.Errorf("one change can cover %d months of campaigns, or %d MB of figures and names; take fewer days at a time",
		MaxMonths, maxPlanBytes>>20)
	ErrStalePlan = errors.New("the costs have changed since the plan was made")
)

// Plan is a change to an account's costs. It is made on a reader, and passes to the primary as JSON.
type Plan struct {
	Revision int64   `json:"revision"`
	Delete   []int64 `json:"delete"`
	Insert   []row   `json:"insert"`
}

// IsEmpty reports whether applying the plan would change nothing.
func (p Plan) IsEmpty() bool { return len(p.Delete)+len(p.Insert) == 0 }

// Apply makes the whole change, or returns ErrStalePlan.
func (p Plan) Apply(tx *storage.Tx, accountID int64) error {
	if revision, err := revisionOf(tx, accountID); err != nil {
		return err
	} else if revision != p.Revision {
		return ErrStalePlan
	}
	if _, err := tx.Exec(`INSERT OR REPLACE INTO cost_revisions (user_id, revision) VALUES (?, ?)`, accountID, p.Revision+1); err != nil {
		return err
	}
	if _, err := tx.Exec(`DELETE FROM costs WHERE seq IN (SELECT value FROM json_each(?)) AND +user_id = ?`,
		storage.List(p.Delete), accountID); err != nil {
		return err
	}
	for _, r := range p.Insert {
		r.AccountID = accountID
		if _, err := storage.Insert(tx, "costs", r); err != nil {
			return err
		}
	}
	return WantRates(tx, accountID)
}

func revisionOf(q storage.Querier, accountID int64) (int64, error) {
	return storage.One[int64](q, `SELECT coalesce(max(revision), 0) FROM cost_revisions WHERE user_id = ?`, accountID)
}

// planner gathers the months that a plan writes.
type planner struct {
	Plan
	Effect
	written Upload
}

func newPlanner(q storage.Querier, accountID int64) (p *planner, err error) {
	p = &planner{written: Upload{byMonth: map[monthKey]*month{}}}
	p.Revision, err = revisionOf(q, accountID)
	return p, err
}

func (p *planner) keep(m *month, e entry) {
	p.written.entries++
	p.written.monthOf(monthKey{m.campaign, m.month}).add(m.parts[e.part], e)
}

// revise takes entries out of a stored month. What is left joins what the plan adds to that month.
func (p *planner) revise(seq int64, stored *month, goes func(entry) bool) error {
	if p.written.byMonth[monthKey{stored.campaign, stored.month}] == nil && !slices.ContainsFunc(stored.entries, goes) {
		return nil
	}
	if p.Delete = append(p.Delete, seq); len(p.Delete) > MaxMonths || p.written.entries > 2*MaxDays {
		return ErrLargePlan
	}
	for _, e := range stored.entries {
		if goes(e) {
			p.Removed.add(stored, e)
		} else {
			p.keep(stored, e)
		}
	}
	return nil
}

func (p *planner) finish() (Plan, Effect, error) {
	size := 0
	for _, m := range p.written.months {
		r := m.pack()
		p.Insert, size = append(p.Insert, r), size+len(r.Days)+len(r.Parts)+len(r.Campaign)
	}
	if len(p.Insert) > MaxMonths || size > maxPlanBytes {
		return Plan{}, Effect{}, ErrLargePlan
	}
	return p.Plan, p.Effect, nil
}
