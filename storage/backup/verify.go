package backup

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"tapline/storage"
	"tapline/storage/sqlite"
)

// Verification is the state of the newest backup.
type Verification struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`
	Point
	// Compared says that the replica was at the backup's index, and has the same rows.
	Compared bool             `json:"compared"`
	Rows     map[string]int64 `json:"rows"` // by table
}

// Verify restores the newest backup to a scratch file and checks it. Damage is
// a result, and not an error.
func (s Source) Verify(ctx context.Context, replica *storage.DB) (Verification, error) {
	all, err := s.Manifests(ctx)
	if err != nil {
		return Verification{}, err
	}
	f, err := s.fetchNewest(ctx, all)
	v := Verification{Point: f.Point, Rows: map[string]int64{}}
	if err == nil {
		defer f.discard()
		err = storage.OpenSnapshot(sqlite.Driver{}, f.path(), func(snapshot storage.Snapshot) error {
			if err := v.inspect(snapshot.Reader()); err != nil {
				return err
			}
			return replica.View(ctx, func(live storage.Querier) error { return v.compare(snapshot.Reader(), live) })
		})
	}
	if v.OK = err == nil; errors.Is(err, ErrDamaged) {
		v.Error, err = err.Error(), nil
	}
	return v, err
}

func (v *Verification) inspect(q storage.Querier) error {
	if verdict, err := storage.One[string](q, `PRAGMA integrity_check(1)`); verdict != "ok" {
		return errors.Join(fmt.Errorf("%w: %s", ErrDamaged, verdict), err)
	}
	tables, err := storage.All[struct {
		Name   string `db:"name"`
		Quoted string `db:"quoted"`
	}](q, `SELECT name, format('"%w"', name) AS quoted FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if v.Rows[table.Name], err = storage.One[int64](q, `SELECT count(*) FROM `+table.Quoted); err != nil {
			return err
		}
	}
	return nil
}

// compare can only judge two databases of one cluster at one index.
func (v *Verification) compare(backup, live storage.Querier) error {
	const position = `SELECT applied_index || ' ' || coalesce((SELECT cluster_id FROM backup_holder), '') FROM replica_state`
	theirs, err := storage.One[string](backup, position)
	if err != nil {
		return err
	}
	ours, err := storage.One[string](live, position)
	if err != nil || theirs != ours {
		return err
	}
	backedUp, err := storage.Checksums(backup)
	if err != nil {
		return err
	}
	wanted, err := storage.Checksums(live)
	if err != nil {
		return err
	}
	if v.Compared = maps.Equal(backedUp, wanted); !v.Compared {
		return fmt.Errorf("%w: at index %d its rows differ from this replica's", ErrDamaged, v.Index)
	}
	return nil
}
