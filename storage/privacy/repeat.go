package privacy

import (
	"context"
	"fmt"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/audit"
	"tapline/storage/retention"
)

// Repeat makes, in a restored database, the erasures that a newer one records.
// It returns how many of their ids it found there.
func Repeat(ctx context.Context, tables retention.Catalog, earlier *storage.DB, newest storage.Querier) (repeated int, err error) {
	owners, err := accounts.All(earlier.Reader(ctx))
	if err != nil {
		return 0, err
	}
	for _, owner := range owners {
		if err := earlier.Update(ctx, func(tx *storage.Tx) error {
			found, err := repeatIn(tx, tables, owner.ID, newest)
			repeated += found
			return err
		}); err != nil {
			return 0, err
		}
	}
	return repeated, nil
}

func repeatIn(tx *storage.Tx, tables retention.Catalog, accountID int64, newest storage.Querier) (repeated int, err error) {
	missing, err := copyRecords(tx, accountID, newest)
	if err != nil || len(missing) == 0 {
		return 0, err
	}
	whole := func(t retention.Table) retention.Rows { return t.Rows().OfAccount(accountID) }
	for _, subject := range []retention.Subject{retention.Customer, retention.Device, retention.Install} {
		ids, err := namesIn(tx, tables, subject, whole, func(id string) bool { return missing[Reference(accountID, subject, id)] })
		if err != nil {
			return 0, err
		}
		for _, id := range ids {
			erasure, err := Prepare(tx, accountID, subject, id)
			if err == nil {
				_, _, err = erasure.remove(tx, tables)
			}
			if err != nil {
				return 0, err
			}
			if err := audit.Add(tx, accountID, audit.Entry{
				Action: fmt.Sprintf("%s.erased_again", subject), Actor: audit.Actor{Type: "system"}, Target: storage.Text(Reference(accountID, subject, id)),
			}); err != nil {
				return 0, err
			}
			repeated++
		}
	}
	return repeated, nil
}

// copyRecords brings over the erasures and tombstones, and returns the references that are new.
func copyRecords(tx *storage.Tx, accountID int64, newest storage.Querier) (map[string]bool, error) {
	missing := map[string]bool{}
	if err := storage.Each(newest, func(r record) error {
		known, err := storage.One[bool](tx, `SELECT count(*) FROM erasures WHERE user_id = ? AND subject = ? AND reference = ? AND erased_at = ?`,
			accountID, string(r.Subject), r.Reference, r.ErasedAt)
		if err != nil || known {
			return err
		}
		missing[r.Reference] = true
		return r.save(tx)
	}, `SELECT * FROM erasures WHERE user_id = ?`, accountID); err != nil {
		return nil, err
	}
	return missing, storage.Each(newest, func(t tombstone) error { return t.save(tx) }, `SELECT * FROM tombstones WHERE user_id = ?`, accountID)
}
