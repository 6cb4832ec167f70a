package privacy

import (
	"context"
	"slices"

	"tapline/storage"
	"tapline/storage/exports"
	"tapline/storage/retention"
)

// Recheck removes what was stored in spite of a tombstone, and returns how many rows.
func Recheck(ctx context.Context, store retention.Store, tables retention.Catalog) (removed int64, err error) {
	q := store.Reader(ctx)
	all, err := storage.All[tombstone](q, `SELECT * FROM tombstones ORDER BY erased_at`)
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
			ids, err := namesIn(q, tables, subject, recent, func(id string) bool { return erasedAt[hash(accountID, subject, id)] != 0 })
			if err != nil {
				return removed, err
			}
			for _, id := range ids {
				person, rows := Person{AccountID: accountID, IDs: map[retention.Subject][]string{subject: {id}}}, int64(0)
				if err := store.Update(ctx, func(tx *storage.Tx) (err error) {
					rows, err = person.removeUpTo(tx, tables, erasedAt[hash(accountID, subject, id)])
					return err
				}); err != nil {
					return removed, err
				}
				removed += rows
			}
		}
	}
	return removed, nil
}

func (p *Person) removeUpTo(tx *storage.Tx, tables retention.Catalog, erased storage.Time) (removed int64, err error) {
	err = p.eachTie(tables, func(table retention.Table, tie retention.Tie, rows retention.Rows) (err error) {
		switch columns := table.AllColumns(); {
		case slices.Contains(columns, "client_timestamp"):
			rows, err = sentUpTo(tx, table, rows, erased)
		case slices.Contains(columns, "created_at"):
			rows = rows.Where("+created_at <= ?", erased)
		default:
			rows = rows.Where("+"+table.Age+" <= ?", erased)
		}
		if err != nil {
			return err
		}
		changed, err := tie.Change(rows).Apply(tx)
		removed += changed
		return err
	})
	if err == nil && removed > 0 {
		err = exports.ExpireForErasure(tx, p.AccountID)
	}
	return removed, err
}

func sentUpTo(q storage.Querier, table retention.Table, rows retention.Rows, erased storage.Time) (retention.Rows, error) {
	type event struct {
		Seq      int64        `db:"seq"`
		Received storage.Time `db:"created_at"`
		Sent     storage.Text `db:"client_timestamp"`
	}
	found, err := retention.Select[event](q, rows, "seq, created_at, client_timestamp")
	var seqs []int64
	for _, e := range found {
		if EventTime(e.Received, e.Sent) <= erased {
			seqs = append(seqs, e.Seq)
		}
	}
	return table.Rows().Where("seq IN (SELECT value FROM json_each(?))", storage.List(seqs)), err
}
