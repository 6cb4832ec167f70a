package storage_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"sync"
	"testing"

	"tapline/storage"
	"tapline/storage/storagetest"
)

const notesSchema = `CREATE TABLE notes (seq INTEGER PRIMARY KEY, body ANY) STRICT`

func openNotes(t *testing.T) *storagetest.DB {
	db := storagetest.Open(t)
	db.Exec(notesSchema)
	return db
}

func exec(query string, args ...any) func(*storage.Tx) error {
	return func(tx *storage.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	}
}

func addNote(body any) func(*storage.Tx) error {
	return exec(`INSERT INTO notes (body) VALUES (?)`, body)
}

func wantNotes(t *testing.T, db *storage.DB, want ...string) {
	t.Helper()
	got, err := storage.All[string](db.Reader(t.Context()), `SELECT body FROM notes ORDER BY seq`)
	if err != nil || strings.Join(got, ",") != strings.Join(want, ",") {
		t.Errorf("notes are %q (%v), want %q", got, err, want)
	}
}

func TestEveryKindOfValueReachesAReplicaUnchanged(t *testing.T) {
	db := openNotes(t)
	for _, value := range []any{nil, "", "grüß\x00dich", "\xff not UTF-8", []byte{}, []byte{0, 1}, int64(-1 << 63), int64(1<<63 - 1), 1.0, 0.1, true} {
		db.Write(addNote(value))
	}
	got, err := storage.All[string](db.Read(), `SELECT typeof(body) FROM notes ORDER BY seq`)
	if want := strings.Fields("null text text text blob blob integer integer real real integer"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("types are %q (%v)", got, err)
	}
}

func TestAFailedFunctionIsUndoneAndItsNeighboursAreNot(t *testing.T) {
	db := openNotes(t)
	refused := errors.New("refused")
	endings := []func(*storage.Tx) error{
		func(*storage.Tx) error { return nil },
		func(*storage.Tx) error { return refused },
		func(*storage.Tx) error { panic("a bug") },
		func(tx *storage.Tx) error { _ = exec(`INSERT INTO missing VALUES (1)`)(tx); return nil },
	}
	var writers sync.WaitGroup
	for i := range 80 {
		writers.Go(func() {
			ending := i % len(endings)
			err := db.Update(t.Context(), func(tx *storage.Tx) error {
				if err := addNote(ending)(tx); err != nil {
					return err
				}
				return endings[ending](tx)
			})
			if (err == nil) != (ending == 0) {
				t.Errorf("ending %d returned %v", ending, err)
			}
		})
	}
	writers.Wait()
	if all, kept := db.Count(`SELECT count(*) FROM notes`), db.Count(`SELECT count(*) FROM notes WHERE body = 0`); all != 20 || kept != 20 {
		t.Errorf("%d notes, %d of them from functions that succeeded", all, kept)
	}
}

func TestCancellingInATransactionInterruptsNothing(t *testing.T) {
	db := openNotes(t)
	ctx, cancel := context.WithCancel(t.Context())
	err := db.Update(ctx, func(tx *storage.Tx) error {
		if err := addNote("before")(tx); err != nil {
			return err
		}
		cancel()
		return addNote("after")(tx)
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := db.Update(ctx, addNote("never begun")); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled update returned %v", err)
	}
	wantNotes(t, db.DB, "before", "after")
}

func TestSQLThatCouldDifferBetweenNodesIsRefused(t *testing.T) {
	db := openNotes(t)
	db.Exec(`CREATE TABLE stamped (seq INTEGER PRIMARY KEY, at TEXT DEFAULT CURRENT_TIMESTAMP)`)
	db.Write(addNote("kept"))
	for _, query := range []string{
		`INSERT INTO notes (body) VALUES (random())`,
		`INSERT INTO notes (body) VALUES (datetime('now'))`,
		`INSERT INTO notes (body) VALUES (last_insert_rowid())`,
		`INSERT INTO stamped (seq) VALUES (1)`,
		`DELETE FROM notes WHERE seq IN (SELECT seq FROM notes LIMIT 1)`,
		`DELETE FROM notes; DELETE FROM stamped`,
		`INSERT OR ROLLBACK INTO notes VALUES (1, 'twice')`,
		`UPDATE replica_state SET applied_index = 0`,
		`CREATE TEMP TABLE scratch (a)`,
		`PRAGMA user_version = 3`, `COMMIT`, `RELEASE attempt`, `ATTACH ':memory:' AS other`,
	} {
		if db.Update(t.Context(), exec(query)) == nil {
			t.Errorf("accepted: %s", query)
		}
	}
	err := db.Update(t.Context(), func(tx *storage.Tx) error {
		_, err := storage.All[int64](tx, `DELETE FROM notes RETURNING seq`)
		return err
	})
	if err == nil {
		t.Error("a query wrote without being recorded")
	}
	wantNotes(t, db.DB, "kept")
}

func TestAMigrationCanAddAColumn(t *testing.T) {
	db := openNotes(t)
	db.Write(addNote("old"))
	db.Exec(`ALTER TABLE notes ADD COLUMN stars INTEGER NOT NULL DEFAULT 3`)
	if stars := db.Count(`SELECT stars FROM notes`); stars != 3 {
		t.Errorf("the new column holds %d", stars)
	}
}

func TestAddingAColumnReadsNoRow(t *testing.T) {
	db := openNotes(t)
	db.Write(addNote("old"))
	// Only a look at the row could find that it breaks this rule.
	db.Exec(`ALTER TABLE notes ADD COLUMN stars INTEGER DEFAULT 3 CHECK (stars > 3)`)
	if stars := db.Count(`SELECT stars FROM notes`); stars != 3 {
		t.Errorf("the new column holds %d", stars)
	}
}
