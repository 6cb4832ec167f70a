package retention_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/retention"
	"tapline/storage/storagetest"
	"tapline/testenv"
)

var notes = retention.Table{
	Name: "notes", About: "Notes", Age: "at", Plain: "user_id hash n at",
	Blank: []retention.Blank{{After: retention.Days(1), Columns: "body"}},
}

// openNotes has the least convenient key, and more rows of one age than a read takes.
func openNotes(t *testing.T, rows int) *storagetest.DB {
	db := storagetest.Open(t)
	db.Exec(`CREATE TABLE notes (user_id INTEGER, hash BLOB, n TEXT, at INTEGER, body TEXT, PRIMARY KEY (hash, n)) STRICT, WITHOUT ROWID`)
	db.Exec(`CREATE INDEX notes_by_age ON notes (user_id, at)`)
	db.Exec(`WITH RECURSIVE each(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM each WHERE i < ?)
		INSERT INTO notes SELECT 1, unhex(printf('ff%04x', i / 7)), i, iif(i = 1, NULL, max(i, 21000)), 'text' FROM each`, rows)
	return db
}

func TestChunksReachEveryRowAndNoOther(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	db := openNotes(t, 23_000)
	db.Exec(`INSERT INTO notes VALUES (2, x'00', '', 5, 'text')`)
	rows := notes.Rows().OfAccount(1)
	chunks := retention.Chunks{Rows: 1000, Apply: func(chunk retention.Change, tx *storage.Tx) (int64, error) {
		condition, args := chunk.SQL()
		query := `EXPLAIN QUERY PLAN SELECT body FROM notes WHERE ` + condition
		if plan, err := storage.All[storagetest.PlanStep](db.Read(), query, args...); err != nil ||
			!strings.Contains(plan[0].Detail, "PRIMARY KEY (hash=? AND n=?)") {
			t.Errorf("the writer does not go by the key: %v (%v)", plan, err)
		}
		n, err := chunk.Apply(tx)
		if n > 1000 {
			t.Errorf("a chunk of %d rows", n)
		}
		return n, err
	}}
	for _, c := range []struct {
		change      retention.Change
		limit, want int64
	}{
		{rows.Before(22_000).Clear("body"), 0, 21_998},
		{rows.Clear("body"), 0, 1002},
		{rows.Delete(), 1500, 1500},
	} {
		count, err := c.change.Count(db.Read())
		if err != nil || c.limit == 0 && count != c.want {
			t.Errorf("counted %d rows (%v), want %d", count, err, c.want)
		}
		chunks.Limit = c.limit
		if got, err := c.change.InChunks(t.Context(), db, chunks); err != nil || got != c.want {
			t.Errorf("changed %d rows (%v), want %d", got, err, c.want)
		}
	}
	if db.Count(`SELECT count(body) FROM notes`) != 1 {
		t.Error("another account's row changed")
	}
}

// racingStore lets a write in between the search and each chunk.
type racingStore struct {
	*storagetest.DB
	write string
}

func (s racingStore) Update(ctx context.Context, fn func(*storage.Tx) error) error {
	s.Exec(s.write)
	return s.DB.Update(ctx, fn)
}

func TestARowThatChangesAfterTheSearchIsSpared(t *testing.T) {
	store := racingStore{openNotes(t, 4), `UPDATE notes SET at = 99000 WHERE n = '3'`}
	deleted, err := notes.Rows().Before(50_000).Delete().InChunks(t.Context(), store, retention.Chunks{Rows: 10})
	if err != nil || deleted != 2 || store.Count(`SELECT count(*) FROM notes WHERE n = '3'`) != 1 {
		t.Errorf("deleted %d rows (%v)", deleted, err)
	}
}

func TestAnAccountOwnsNothingInAGlobalTable(t *testing.T) {
	db, global := openNotes(t, 4), notes
	global.Global = true
	for _, rows := range []retention.Rows{global.Rows().OfAccount(1), notes.Rows().OfAccount(0)} {
		if count, err := rows.Count(db.Read()); err != nil || count != 0 {
			t.Errorf("selected %d rows (%v)", count, err)
		}
	}
}

func TestCheckNamesWhatIsWrong(t *testing.T) {
	db := openNotes(t, 1)
	if err := (retention.Catalog{notes}).Check(db.Read()); strings.Contains(err.Error(), "notes") || !strings.Contains(err.Error(), "table clicks declares no") {
		t.Errorf("got %v", err)
	}
	for want, spoil := range map[string]func(*retention.Table){
		"column n declares no retention": func(t *retention.Table) { t.Plain = "user_id hash at" },
		"column body is declared twice":  func(t *retention.Table) { t.Personal = "body" },
		"there is no column title":       func(t *retention.Table) { t.Personal = "title" },
		"is NOT NULL":                    func(t *retention.Table) { t.Ties = []retention.Tie{retention.Device.Unlinks("n")} },
		"no such column: device_id":      func(t *retention.Table) { t.Ties = []retention.Tie{retention.Device.By("device_id")} },
		"Since must say":                 func(t *retention.Table) { t.Age = "at + 300000" },
		"that Only spares":               func(t *retention.Table) { t.Only = "n > 1" },
		"its personal rows last":         func(t *retention.Table) { t.Plain, t.Personal = "user_id n at", "hash" },
		"needs an Age":                   func(t *retention.Table) { t.Age = "" },
	} {
		table := notes
		spoil(&table)
		if err := (retention.Catalog{table}).Check(db.Read()); !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in %v", want, err)
		}
	}
}

func TestAChunkOfLargeRowsEndsEarly(t *testing.T) {
	db := openNotes(t, 10)
	db.Exec(`UPDATE notes SET body = printf('%.*c', 1 << 20, 'x')`)
	var sizes []int64
	_, err := notes.Rows().Delete().InChunks(t.Context(), db, retention.Chunks{Rows: 1000, Apply: func(chunk retention.Change, tx *storage.Tx) (int64, error) {
		n, err := chunk.Apply(tx)
		sizes = append(sizes, n)
		return n, err
	}})
	if err != nil || slices.Max(sizes) != 4 || db.Count(`SELECT count(*) FROM notes`) != 0 {
		t.Errorf("chunks of %v megabytes (%v)", sizes, err)
	}
}
