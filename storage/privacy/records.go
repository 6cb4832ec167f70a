package privacy

import (
	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/retention"
)

// record is what stays of an erasure for good.
type record struct {
	AccountID int64             `db:"user_id"`
	Subject   retention.Subject `db:"subject"`
	Reference string            `db:"reference"`
	ErasedAt  storage.Time      `db:"erased_at"`
}

func (r record) save(tx *storage.Tx) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO erasures (user_id, subject, reference, erased_at) VALUES (?, ?, ?, ?)`,
		r.AccountID, string(r.Subject), r.Reference, r.ErasedAt)
	return err
}

// RequestVacuum has a deleted account vacuumed like an erased person. The record
// belongs to no account, and stands in for the account's own, which go with it.
func RequestVacuum(tx *storage.Tx, accountID int64) error {
	const account retention.Subject = "account"
	since, err := storage.One[storage.Time](tx, `SELECT coalesce(min(erased_at), ?) FROM erasures INDEXED BY erasures_unvacuumed
		WHERE user_id = ? AND NOT vacuumed`, tx.Now(), accountID)
	if err != nil {
		return err
	}
	return record{Subject: account, Reference: Reference(accountID, account, ""), ErasedAt: since}.save(tx)
}

// OldestUnvacuumed returns the time of the first erasure whose bytes may still be in a file, or zero.
func OldestUnvacuumed(q storage.Querier) (storage.Time, error) {
	return storage.One[storage.Time](q, `SELECT min(erased_at) FROM erasures WHERE NOT vacuumed`)
}

const vacuumNotes = backlog.Kind[storage.Time]("privacy.note_vacuum")

// Backlog finishes what NoteVacuum begins.
func Backlog() []backlog.Handler { return []backlog.Handler{vacuumNotes.Handle(noteSome)} }

// NoteVacuum records that every node was vacuumed, starting at a time.
func NoteVacuum(tx *storage.Tx, started storage.Time) error {
	const anyAccount = 0
	_, err := vacuumNotes.Begin(tx, anyAccount, started.String(), &started, noteSome)
	return err
}

func noteSome(tx *storage.Tx, _ int64, started *storage.Time) (done bool, err error) {
	const most, key = 1000, `user_id, erased_at, subject, reference`
	noted, err := tx.Exec(`UPDATE erasures SET vacuumed = 1 WHERE (`+key+`) IN (SELECT `+key+` FROM erasures INDEXED BY erasures_unvacuumed
		WHERE NOT vacuumed AND erased_at < ? ORDER BY `+key+` LIMIT ?)`, *started, most)
	return noted.Changed < most, err
}
