package retention

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tapline/storage"
)

// A read looks at about this many rows, so that it holds little memory, and
// keeps no checkpoint waiting for long.
const stretchRows = 10_000

// More than a stretch holds, unless many rows have one age, so that it is read only once.
const keysPerRead = 2 * stretchRows

// Store is a database, or a job's fenced step.
type Store interface {
	Reader(context.Context) storage.Querier
	Update(context.Context, func(*storage.Tx) error) error
}

// Chunks says how a large change is cut into transactions.
type Chunks struct {
	Rows  int   // in one transaction
	Limit int64 // in all; zero for no limit
	// Apply makes one chunk's change, with whatever must commit beside it, and
	// returns its row count. Nil is Change.Apply.
	Apply func(Change, *storage.Tx) (int64, error)
}

// InChunks makes a change of any size, oldest rows first, and returns how many
// rows it changed, after a failure too.
//
// A reader finds the rows, so however long the search, the writer only ever
// looks up keys. It checks each row again, in case it has changed since.
func (c Change) InChunks(ctx context.Context, store Store, chunks Chunks) (changed int64, err error) {
	q := store.Reader(ctx)
	key, err := c.table.key(q)
	if err != nil {
		return 0, err
	}
	if chunks.Apply == nil {
		chunks.Apply = Change.Apply
	}
	err = c.eachStretch(q, func(stretch Rows) (more bool, err error) {
		for {
			wanted := int64(max(keysPerRead, chunks.Rows))
			if chunks.Limit > 0 {
				wanted = min(wanted, chunks.Limit-changed)
			}
			keys, err := stretch.keys(q, key, wanted)
			if err != nil || wanted == 0 {
				return false, err
			}
			for some := range slices.Chunk(keys, chunks.Rows) {
				var n int64
				if err := store.Update(ctx, func(tx *storage.Tx) (err error) {
					n, err = chunks.Apply(c.only(key, some), tx)
					return err
				}); err != nil {
					return false, err
				}
				changed += n
			}
			if int64(len(keys)) < wanted {
				return true, nil
			}
		}
	})
	return changed, err
}

// Count returns the size of the selection, in reads as short as those of InChunks.
func (r Rows) Count(q storage.Querier) (total int64, err error) {
	err = r.eachStretch(q, func(stretch Rows) (bool, error) {
		counts, err := Select[int64](q, stretch, "count(*)")
		if err == nil {
			total += counts[0]
		}
		return true, err
	})
	return total, err
}

// eachStretch cuts the selection into spans of age, measured on the age index alone.
func (r Rows) eachStretch(q storage.Querier, visit func(Rows) (more bool, err error)) error {
	age := r.table.Age
	if age == "" {
		_, err := visit(r)
		return err
	} else if r.before == 0 {
		if more, err := visit(r.Where(age + " IS NULL")); err != nil || !more {
			return err
		}
	}
	index := Rows{table: r.table, account: r.account, before: r.before}
	for from := int64(-1 << 63); ; {
		last, err := index.Where(age+" >= ?", from).FromOldest(q, stretchRows)
		if err != nil {
			return err
		}
		stretch := r.Where(age+" >= ?", from)
		if last != 0 {
			stretch.before = last + 1 // a second upper bound would let SQLite seek by the wrong one
		}
		if more, err := visit(stretch); err != nil || !more || last == 0 {
			return err
		}
		from = int64(last) + 1
	}
}

// primaryKey is SQL that carries a row's key in a JSON array, and finds it again.
type primaryKey struct{ encode, match string }

func (t Table) key(q storage.Querier) (primaryKey, error) {
	columns, err := storage.All[column](q, `SELECT * FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk`, t.Name)
	if err != nil {
		return primaryKey{}, err
	} else if len(columns) == 0 {
		return primaryKey{}, fmt.Errorf("there is no table %s with a primary key", t.Name)
	}
	var names, encoded, decoded []string
	for i, c := range columns {
		encode, decode := c.Name, fmt.Sprintf("value ->> %d", i)
		if c.Type == "BLOB" {
			encode, decode = "hex("+encode+")", "unhex("+decode+")"
		}
		names, encoded, decoded = append(names, c.Name), append(encoded, encode), append(decoded, decode)
	}
	return primaryKey{
		encode: "json_array(" + strings.Join(encoded, ", ") + ")",
		match:  "(" + strings.Join(names, ", ") + ") IN (SELECT " + strings.Join(decoded, ", ") + " FROM json_each(?))",
	}, nil
}

func (r Rows) keys(q storage.Querier, key primaryKey, limit int64) ([]string, error) {
	condition, args := r.SQL()
	if r.table.Age != "" {
		condition += " ORDER BY " + r.table.Age
	}
	return storage.All[string](q, "SELECT "+key.encode+" FROM "+r.table.Name+" WHERE "+condition+" LIMIT ?", append(slices.Clip(args), limit)...)
}

// only narrows the change to some keys. The plus hides its other conditions
// from the planner, which might prefer to scan by them.
func (c Change) only(key primaryKey, keys []string) Change {
	condition, args := c.SQL()
	c.Rows = c.table.Rows().Where(key.match, "["+strings.Join(keys, ",")+"]").Where("+("+condition+")", args...)
	return c
}
