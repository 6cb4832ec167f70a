// Package privacy finds, exports and erases what is stored about one person. It
// follows the ties in the tables' retention declarations, so a new table is
// covered once it is declared.
package privacy

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"tapline/storage"
	"tapline/storage/retention"
)

const (
	tombstoneDays   = 8 // a day more than DecTog's SDK keeps an unsent event
	referenceLength = 12
)

func hash(accountID int64, subject retention.Subject, id string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d:%s:%s", accountID, subject, id))
	return hex.EncodeToString(sum[:])
}

func hashAll(accountID int64, subject retention.Subject, ids []string) []string {
	hashes := make([]string, len(ids))
	for i, id := range ids {
		hashes[i] = hash(accountID, subject, id)
	}
	return hashes
}

// Reference stands for an id in the records that are kept for good.
func Reference(accountID int64, subject retention.Subject, id string) string {
	return hash(accountID, subject, id)[:referenceLength]
}

// Names are the ids in a record. Any can be empty.
type Names map[retention.Subject]storage.Text

// ErasedAt returns the last time at which any of the names was erased, or zero.
// What happened up to then must not be stored.
func ErasedAt(q storage.Querier, accountID int64, names Names) (storage.Time, error) {
	var hashes []string
	for subject, id := range names {
		if id != "" {
			hashes = append(hashes, hash(accountID, subject, string(id)))
		}
	}
	return lastErased(q, accountID, hashes)
}

func lastErased(q storage.Querier, accountID int64, hashes []string) (storage.Time, error) {
	if len(hashes) == 0 {
		return 0, nil
	}
	return storage.One[storage.Time](q, `SELECT max(erased_at) FROM tombstones
		WHERE user_id = ? AND hash IN (SELECT value FROM json_each(?))`, accountID, storage.List(hashes))
}

// TooLateToName reports whether a record has outlived the tombstones, and so
// could be of a person who was erased while it waited. It counts, but names nobody.
func TooLateToName(tx *storage.Tx, received storage.Time) bool {
	return tx.Now().Sub(received) > tombstoneDays*retention.Day
}

// EventTime is when an event happened, as far as an erasure goes: the sender's
// time, unless the event was received before that.
func EventTime(received storage.Time, clientTimestamp storage.Text) storage.Time {
	if sent, err := storage.ParseTime(string(clientTimestamp)); err == nil {
		return min(sent, received)
	}
	return received
}

type tombstone struct {
	AccountID int64        `db:"user_id"`
	Hash      string       `db:"hash"`
	ErasedAt  storage.Time `db:"erased_at"`
}

func (t tombstone) save(tx *storage.Tx) error {
	_, err := tx.Exec(`INSERT INTO tombstones VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET erased_at = max(erased_at, excluded.erased_at)`,
		t.AccountID, t.Hash, t.ErasedAt)
	return err
}

// bury leaves the ids' tombstones and, but for taps, their records.
func bury(tx *storage.Tx, accountID int64, subject retention.Subject, ids []string) error {
	for _, id := range ids {
		err := tombstone{accountID, hash(accountID, subject, id), tx.Now()}.save(tx)
		if err == nil && subject != retention.Click {
			err = record{accountID, subject, Reference(accountID, subject, id), tx.Now()}.save(tx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
