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

// barePosition is how far an account's clicks have been read.
type barePosition struct {
	At  int64 `json:"at"`
	Seq int64 `json:"seq"`
}

// Backlog is the package's sliced work.
func Backlog() []backlog.Handler {
	return []backlog.Handler{converting.Handle(convertSome), convertingDays.Handle(convertDays), baring.Handle(bareSome)}
}

func bareSome(tx *storage.Tx, accountID int64, p *barePosition) (done bool, err error) {
	found, err := clicks.WordingsAfter(tx, accountID, p.At, p.Seq, rowsPerBaring)
	if err != nil {
		return false, err
	}
	for _, stored := range found {
		p.At, p.Seq = stored.At, stored.Seq
		if changed, err := stored.MakeBare(tx); err != nil || changed && tx.ShouldYield() {
			return false, err
		}
	}
	return len(found) < rowsPerBaring, nil
}
