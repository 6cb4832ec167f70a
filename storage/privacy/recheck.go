package privacy

import (
	"context"
	"slices"

	"tapline/storage"
	"tapline/storage/retention"
)

// Recheck removes what was stored in spite of a tombstone, and returns how many rows.
func Recheck(ctx context.Context, store retention.Store, tables retention.Catalog) (removed int64, err error) {
	q := store.Reader(ctx)
	// An erasure that is still going needs its rows, for the ids that they lead to.
	all, err := storage.All[tombstone](q, `SELECT * FROM tombstones
		WHERE user_id NOT IN (SELECT user_id FROM backlog WHERE kind = ? AND finished_at IS NULL) ORDER BY erased_at`, BacklogKind)
	if err != nil {
		return 0, err
	}
	erasedAt, since := map[string]storage.Time{}, map[int64]storage.Time{}
	for _, t := range all {
		if erasedAt[t.Hash] = t.ErasedAt; since[t.AccountID] == 0 {
			since[t.AccountID] = t.ErasedAt.Add(-tombstoneDays * retention.Day) // an older record would have named nobody
		}
	}
	tables = slices.DeleteFunc(slices.Clone(tables), func(t retention.Table) bool { return t.Age == "" || t.Global })
	for accountID, from := range since {
		recent := func(t retention.Table) retention.Rows {
			return t.Rows().OfAccount(accountID).Where(t.Age+" >= ?", retention.Midnight(from))
		}
		for _, subject := range []retention.Subject{retention.Customer, retention.Device, retention.Install} {
			ids, err := idsIn(q, tables, subject, recent, func(id string) bool { return erasedAt[hash(accountID, subject, id)] != 0 })
			if err != nil {
				return removed, err
			}
			for _, id := range ids {
				rows, err := Person{accountID, subject, id}.removeUpTo(ctx, store, tables, erasedAt[hash(accountID, subject, id)])
				if removed += rows; err != nil {
					return removed, err
				}
			}
		}
	}
	return removed, nil
}

// removeUpTo finds the rows on a reader, since most can be new ones that stay.
func (p Person) removeUpTo(
	ctx context.Context, store retention.Store, tables retention.Catalog, erased storage.Time,
) (removed int64, err error) {
	for _, table := range inOrder(tables, removalOrder) {
		for _, tie := range table.TiesTo(p.Subject) {
			tied := retention.Tied(table, tie, p.AccountID, p.ID)
			old, err := keysUpTo(store.Reader(ctx), table, tied, erased)
			if err != nil {
				return removed, err
			}
			for keys := range slices.Chunk(old, rowsAtOnce) {
				var changed int64
				if err := store.Update(ctx, func(tx *storage.Tx) error {
					// A key can have passed to another row since.
					tied := withKeys(table, keys).Where("+"+tie.By+" = ? AND +"+table.AccountColumn()+" = ?", p.ID, p.AccountID)
					keys, err := keysUpTo(tx, table, tied, erased)
					if err == nil {
						changed, err = remove(tx, p.AccountID, table, tie, keys, "")
					}
					return err
				}); err != nil {
					return removed, err
				}
				removed += changed
			}
		}
	}
	return removed, nil
}

// keysUpTo returns the keys of the rows that were sent or received by a time.
func keysUpTo(q storage.Querier, table retention.Table, rows retention.Rows, erased storage.Time) (keys []string, err error) {
	type dated struct {
		Key      string       `db:"key"`
		Received storage.Time `db:"received"`
		Sent     storage.Text `db:"sent"`
	}
	received, sent := table.Age, "NULL"
	if slices.Contains(table.AllColumns(), "created_at") {
		received = "created_at"
	}
	if slices.Contains(table.AllColumns(), "client_timestamp") {
		sent = "client_timestamp"
	}
	condition, args := rows.SQL()
	err = storage.Each(q, func(row dated) error {
		if EventTime(row.Received, row.Sent) <= erased {
			keys = append(keys, row.Key)
		}
		return nil
	}, `SELECT CAST(`+table.KeyColumn()+` AS TEXT) AS key, `+received+` AS received, `+sent+` AS sent
		FROM `+table.Name+` WHERE `+condition, args...)
	return keys, err
}
