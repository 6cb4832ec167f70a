package privacy

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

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
		found, err := repeatIn(ctx, tables, earlier, owner.ID, newest)
		if repeated += found; err != nil {
			return 0, err
		}
	}
	return repeated, nil
}

func repeatIn(
	ctx context.Context, tables retention.Catalog, db *storage.DB, accountID int64, newest storage.Querier,
) (repeated int, err error) {
	var missing map[string]bool
	var began storage.Time
	if err := db.Update(ctx, func(tx *storage.Tx) (err error) {
		began = tx.Now()
		missing, err = copyRecords(tx, accountID, newest)
		return err
	}); err != nil || len(missing) == 0 {
		return 0, err
	}
	// One search serves them all.
	search := Erasure{
		AccountID: accountID,
		Began:     began,
		Counts:    Counts{},
		Repeated:  true,
		Search:    &cursor{},
		Claims:    map[string]storage.Time{},
	}
	if search.Names, err = mentioned(db.Reader(ctx), tables, accountID, missing); err != nil {
		return 0, err
	}
	whole := func(t retention.Table) retention.Rows { return t.Rows().OfAccount(accountID) }
	for _, subject := range []retention.Subject{retention.Customer, retention.Device, retention.Install} {
		ids, err := idsIn(db.Reader(ctx), tables, subject, whole, func(id string) bool {
			return missing[Reference(accountID, subject, id)]
		})
		if err != nil {
			return 0, err
		}
		for _, id := range ids {
			e := Erasure{AccountID: accountID, Repeated: true}
			if err := e.repeat(ctx, db, tables, subject, id); err != nil {
				return 0, err
			}
			search.Names, search.Slugs = append(search.Names, e.Names...), append(search.Slugs, e.Slugs...)
			maps.Copy(search.Claims, e.Claims)
			repeated++
		}
	}
	for done := false; !done && err == nil; {
		done, err = search.advance(ctx, db, tables)
	}
	return repeated, err
}

// repeat stops short of the search.
func (e *Erasure) repeat(ctx context.Context, db *storage.DB, tables retention.Catalog, subject retention.Subject, id string) error {
	err := db.Update(ctx, func(tx *storage.Tx) error {
		if err := e.Begin(tx, tables, subject, id); err != nil {
			return err
		}
		return audit.Add(tx, e.AccountID, audit.Entry{
			Action: fmt.Sprintf("%s.erased_again", subject),
			Actor:  audit.Actor{Type: "system"},
			Target: storage.Text(Reference(e.AccountID, subject, id)),
		})
	})
	for e.Search == nil && err == nil {
		_, err = e.advance(ctx, db, tables)
	}
	return err
}

// advance does one slice, in a database that has no backlog worker yet.
func (e *Erasure) advance(ctx context.Context, db *storage.DB, tables retention.Catalog) (done bool, err error) {
	slice, err := e.Next(db.Reader(ctx), tables)
	if err != nil {
		return false, err
	}
	err = db.Update(ctx, func(tx *storage.Tx) (err error) {
		done, err = slice(tx, e)
		return err
	})
	return done, err
}

// mentioned returns the erased customers that free text names. One may have no row of their own.
func mentioned(q storage.Querier, tables retention.Catalog, accountID int64, references map[string]bool) ([]name, error) {
	found := map[name]bool{}
	var note scrubber = func(n name, written string) bool {
		if n.Kind == asCustomer && references[Reference(accountID, retention.Customer, written)] {
			found[n] = true
		}
		return false
	}
	for _, table := range tables {
		if table.Mentions == "" {
			continue
		}
		condition, args := ofAccount(table, accountID).SQL()
		if err := storage.EachMap(q, func(row Row) error {
			for column, value := range row {
				note.column(column, textOf(value))
			}
			return nil
		}, `SELECT `+strings.Join(table.Mentions.Names(), ", ")+` FROM `+table.Name+` WHERE `+condition, args...); err != nil {
			return nil, err
		}
	}
	return slices.Collect(maps.Keys(found)), nil
}

// copyRecords brings over the erasures and tombstones, and returns the references that are new.
func copyRecords(tx *storage.Tx, accountID int64, newest storage.Querier) (map[string]bool, error) {
	missing := map[string]bool{}
	if err := storage.Each(newest, func(r record) error {
		known, err := storage.One[bool](tx, `SELECT count(*) FROM erasures
			WHERE user_id = ? AND subject = ? AND reference = ? AND erased_at = ?`,
			accountID, string(r.Subject), r.Reference, r.ErasedAt)
		if err != nil || known {
			return err
		}
		missing[r.Reference] = true
		return r.save(tx)
	}, `SELECT user_id, subject, reference, erased_at FROM erasures WHERE user_id = ?`, accountID); err != nil {
		return nil, err
	}
	return missing, storage.Each(newest, func(t tombstone) error { return t.save(tx) },
		`SELECT * FROM tombstones WHERE user_id = ?`, accountID)
}
