package sqlite_test

import (
	"path/filepath"
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/sqlite"
)

func TestAPlanDoesNotDependOnBoundValues(t *testing.T) {
	file, err := storage.OpenLocal(sqlite.Driver{}, filepath.Join(t.TempDir(), "plans.db"), "",
		`CREATE TABLE notes (kind, body); CREATE INDEX of_one_kind ON notes (body) WHERE kind = 1`)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	usesIndex := func(condition string, values ...any) bool {
		var unused int
		var plan string
		row := file.QueryRow(`EXPLAIN QUERY PLAN SELECT * FROM notes WHERE body = 'a' AND `+condition, values...)
		if err := row.Scan(&unused, &unused, &unused, &plan); err != nil {
			t.Fatal(err)
		}
		return strings.Contains(plan, "of_one_kind")
	}
	if spelt, bound := usesIndex(`kind = 1`), usesIndex(`kind = ?`, 1); !spelt || bound {
		t.Errorf("the partial index serves a spelt condition: %v, and a bound one: %v", spelt, bound)
	}
}
