package retention

import (
	"cmp"
	"context"

	"tapline/storage"
)

// A read looks at about this many rows, so that it holds little memory, and
// keeps no checkpoint waiting for long.
const stretchRows = 10_000

// More than a stretch holds, unless many rows have one age, so that it is read only once.
const keysPerRead = 2 * stretchRows

// A chunk ends early once its rows hold this much, since all of it is overwritten.
const chunkBytes = 4 << 20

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
	// Prepare, if set, does a bounded part of what must precede a chunk. It gets
	// transactions until it is ready, and the chunk shares the last of them.
	Prepare func(Change, *storage.Tx) (ready bool, err error)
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
			keys, err := stretch.keys(q, key, c.table.Age, wanted)
			if err != nil || wanted == 0 {
				return false, err
			}
			for some := range inChunks(keys, chunks.Rows) {
				n, err := chunks.commit(ctx, store, c.only(key, some))
				if changed += n; err != nil {
					return false, err
				}
			}
			if int64(len(keys)) < wanted {
				return true, nil
			}
		}
	})
	return changed, err
}

func (chunks Chunks) commit(ctx context.Context, store Store, chunk Change) (changed int64, err error) {
	for ready := false; !ready; {
		if err := store.Update(ctx, func(tx *storage.Tx) (err error) {
			if ready = chunks.Prepare == nil; !ready {
				if ready, err = chunks.Prepare(chunk, tx); !ready || err != nil {
					return err
				}
			}
			changed, err = chunks.Apply(chunk, tx)
			return err
		}); err != nil {
			return 0, err
		}
	}
	return changed, nil
}

// Part narrows the change to one chunk of its rows, whichever come first, and
// reports whether that is all of them. They must be found by an index.
func (c Change) Part(tx *storage.Tx, rows int) (part Change, whole bool, err error) {
	column := c.table.KeyColumn() // the writer cannot ask SQLite for the key
	key := primaryKey{encode: "json_array(" + column + ")", match: column + " IN (SELECT value ->> 0 FROM json_each(?))", bytes: "0"}
	keys, err := c.keys(tx, key, "", int64(rows)+1)
	for some := range inChunks(keys, rows) {
		return c.only(key, some), len(some) == len(keys), err
	}
	return c.only(key, nil), true, err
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
	} else if r.before == 0 && r.since == 0 {
		if more, err := visit(r.Where(age + " IS NULL")); err != nil || !more {
			return err
		}
	}
	index := Rows{table: r.table, account: r.account, before: r.before}
	for from := cmp.Or(int64(r.since), -1<<63); ; {
		last, err := index.Where(age+" >= ?", from).FromOldest(q, stretchRows)
		if err != nil {
			return err
		}
		stretch := r.Since(0).Where(age+" >= ?", from)
		if last != 0 {
			stretch.before = last + 1 // a second upper bound would let SQLite seek by the wrong one
		}
		if more, err := visit(stretch); err != nil || !more || last == 0 {
			return err
		}
		from = int64(last) + 1
	}
}
