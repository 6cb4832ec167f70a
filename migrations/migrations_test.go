package migrations_test

import (
	"testing"

	"tapline/migrations"
	"tapline/storage"
	"tapline/storage/storagetest"
)

func TestEachMigrationHasItsOwnNumber(t *testing.T) {
	last := 0
	for _, m := range migrations.All() {
		if m.Version <= last {
			t.Errorf("%s follows number %d", m.Name, last)
		}
		last = m.Version
	}
}

// VACUUM may renumber a rowid that no column names, on one node and not another.
func TestEveryTableHasAStableKey(t *testing.T) {
	unstable, err := storage.All[string](storagetest.Open(t).Read(), `SELECT t.name FROM pragma_table_list AS t
		WHERE t.schema = 'main' AND t.type = 'table' AND t.name NOT LIKE 'sqlite_%' AND NOT t.wr
		AND (SELECT group_concat(type) FROM pragma_table_info(t.name) WHERE pk) IS NOT 'INTEGER'`)
	if err != nil || len(unstable) > 0 {
		t.Errorf("tables that need an INTEGER PRIMARY KEY or WITHOUT ROWID: %q (%v)", unstable, err)
	}
}
