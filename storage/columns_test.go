package storage_test

import (
	"errors"
	"testing"

	"tapline/storage"
)

func readAs[T any](query string) func(storage.Querier) error {
	return func(q storage.Querier) error {
		_, err := storage.All[T](q, query)
		return err
	}
}

func TestAColumnThatWouldBeLostFailsInTests(t *testing.T) {
	type note struct {
		Seq  int64  `db:"seq"`
		Body string `db:"body"`
	}
	type mistyped struct {
		Seq  int64  `db:"seq"`
		Body string `db:"bdoy"`
	}
	type taggedTwice struct {
		note
		Text string `db:"body"`
	}
	type bodyAlone struct {
		_    struct{} `skip:"seq"`
		Body string   `db:"body"`
	}
	db := openNotes(t)
	db.Write(addNote("one"))
	for name, read := range map[string]func(storage.Querier) error{
		"a column with no field":       readAs[note](`SELECT seq, body, NULL AS stars FROM notes`),
		"a mistyped alias":             readAs[note](`SELECT upper(body) AS bdoy FROM notes`),
		"a column that is not skipped": readAs[bodyAlone](`SELECT *, 3 AS stars FROM notes`),
		"no alias":                     readAs[note](`SELECT upper(body) FROM notes`),
		"a mistyped tag":               readAs[mistyped](`SELECT * FROM notes`),
		"a column named twice":         readAs[note](`SELECT * FROM notes a, notes b`),
		"a tag used twice":             readAs[taggedTwice](`SELECT * FROM notes`),
		"two columns for one":          readAs[int64](`SELECT * FROM notes`),
	} {
		if err := read(db.Read()); !errors.Is(err, storage.ErrColumnMismatch) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if got, err := storage.One[struct{ bodyAlone }](db.Read(), `SELECT * FROM notes`); err != nil || got.Body != "one" {
		t.Errorf("a query with a skipped column gave %+v, %v", got, err)
	}
	if got, err := storage.One[note](db.Read(), `SELECT body FROM notes`); err != nil || got != (note{Body: "one"}) {
		t.Errorf("a query for some of the fields gave %+v, %v", got, err)
	}
}
