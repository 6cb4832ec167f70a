package reports

import (
	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/clicks"
)

// Imports once stored a click's lang and referrer as the source sent them. A
// migration queues this work for each account that has imported clicks.
const baring = backlog.Kind[barePosition]("rollups.bare")

const rowsPerBaring = 500

// barePosition is how far an account's clicks have been read, and then its breakdowns.
type barePosition struct {
	Part int   `json:"part"` // 0 for clicks, then one for each of bareDimensions
	At   int64 `json:"at"`
	Seq  int64 `json:"seq"`
	// Passed is how many of a day's values have been read. The last one could name someone.
	Passed int64 `json:"passed"`
}

var bareDimensions = []Dimension{"lang", "referrer"}

// Backlog is the package's sliced work.
func Backlog() []backlog.Handler {
	return []backlog.Handler{converting.Handle(convertSome), baring.Handle(bareSome)}
}

func bareSome(tx *storage.Tx, accountID int64, p *barePosition) (bool, error) {
	step := p.bareBreakdowns
	if p.Part == 0 {
		step = p.bareClicks
	}
	more, err := step(tx, accountID)
	if !more {
		*p = barePosition{Part: p.Part + 1}
	}
	return p.Part > len(bareDimensions), err
}

func (p *barePosition) bareClicks(tx *storage.Tx, accountID int64) (more bool, err error) {
	found, err := clicks.WordingsAfter(tx, accountID, p.At, p.Seq, rowsPerBaring)
	if err != nil {
		return false, err
	}
	for _, stored := range found {
		p.At, p.Seq = stored.At, stored.Seq
		changed, err := stored.MakeBare(tx)
		if err != nil {
			return false, err
		}
		if !changed {
			continue
		}
		if err := InvalidateRollups(tx, accountID, storage.Time(stored.At)); err != nil || tx.ShouldYield() {
			return true, err
		}
	}
	return len(found) == rowsPerBaring, nil
}

// bareBreakdowns finds the values that outlasted their click's erasure. Other
// days stay built, since a rebuild would lose whoever an earlier release erased.
func (p *barePosition) bareBreakdowns(tx *storage.Tx, accountID int64) (more bool, err error) {
	d := bareDimensions[p.Part-1]
	found, err := storage.All[breakdownRow](tx, `SELECT starts_at, value FROM breakdowns
		WHERE user_id = ? AND dimension = ? AND starts_at >= ?
		ORDER BY starts_at, value LIMIT ? OFFSET ?`, accountID, d, p.At, rowsPerBaring, p.Passed)
	if err != nil {
		return false, err
	}
	for _, row := range found {
		if row.StartsAt != p.At {
			p.At, p.Passed = row.StartsAt, 0
		}
		p.Passed++
		if row.Value != None && row.Value != Organic && !clicks.IsBare(string(d), storage.Text(row.Value)) {
			return false, InvalidateRollups(tx, accountID, storage.Time(row.StartsAt)) // and with it every later day
		}
	}
	return len(found) == rowsPerBaring, nil
}
