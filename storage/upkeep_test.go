package storage_test

import (
	"os"
	"sync"
	"testing"

	"tapline/storage/storagetest"
	"tapline/testenv"
)

func TestCompactShrinksTheFileBesideWrites(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	db := storagetest.Open(t)
	db.Exec(`CREATE TABLE ballast (seq INTEGER PRIMARY KEY, data BLOB) STRICT`)
	for range 12 {
		db.Exec(`INSERT INTO ballast (data) VALUES (zeroblob(1000000))`)
	}
	compact := func() (file, wal int64) {
		if err := db.Compact(t.Context()); err != nil {
			t.Fatal(err)
		}
		size := func(path string) int64 {
			info, err := os.Stat(path)
			if err != nil {
				t.Fatal(err)
			}
			return info.Size()
		}
		return size(db.Path()), size(db.Path() + "-wal")
	}
	full, wal := compact()
	if wal != 0 {
		t.Errorf("the WAL holds %d bytes", wal)
	}
	db.Exec(`DELETE FROM ballast`)

	var writer sync.WaitGroup
	writer.Go(func() {
		for range 200 {
			db.Exec(`INSERT INTO ballast (data) VALUES (x'00')`)
		}
	})
	emptied, _ := compact()
	writer.Wait()
	if full-emptied < 11_000_000 || db.Count(`SELECT count(*) FROM ballast`) != 200 {
		t.Errorf("the file went from %d to %d bytes, or a write was lost", full, emptied)
	}
}
