package retention

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"tapline/storage"
)

// primaryKey is SQL that carries a row's key in a JSON array, and finds it
// again. With it comes the SQL for the row's size.
type primaryKey struct{ encode, match, bytes string }

type keyedRow struct {
	Key   string `db:"key"`
	Bytes int64  `db:"bytes"`
}

func (t Table) key(q storage.Querier) (primaryKey, error) {
	type keyColumn struct {
		column
		Place int `db:"pk"`
	}
	columns, err := storage.All[keyColumn](q,
		`SELECT name, type, "notnull", pk FROM pragma_table_info(?) ORDER BY pk`, t.Name)
	if err != nil {
		return primaryKey{}, err
	}
	var names, encoded, decoded []string
	bytes := "0"
	for _, c := range columns {
		if c.Type == "TEXT" || c.Type == "BLOB" {
			bytes += " + coalesce(octet_length(" + c.Name + "), 0)" // which does not read the value
		}
		if c.Place == 0 {
			continue
		}
		encode, decode := c.Name, fmt.Sprintf("value ->> %d", len(names))
		if c.Type == "BLOB" {
			encode, decode = "hex("+encode+")", "unhex("+decode+")"
		}
		names, encoded, decoded = append(names, c.Name), append(encoded, encode), append(decoded, decode)
	}
	if len(names) == 0 {
		return primaryKey{}, fmt.Errorf("there is no table %s with a primary key", t.Name)
	}
	return primaryKey{
		encode: "json_array(" + strings.Join(encoded, ", ") + ")",
		match:  "(" + strings.Join(names, ", ") + ") IN (SELECT " + strings.Join(decoded, ", ") + " FROM json_each(?))",
		bytes:  bytes,
	}, nil
}

// keys takes "" for any order.
func (r Rows) keys(q storage.Querier, key primaryKey, order string, limit int64) ([]keyedRow, error) {
	condition, args := r.SQL()
	if order != "" {
		condition += " ORDER BY " + order
	}
	return storage.All[keyedRow](q, "SELECT "+key.encode+" AS key, "+key.bytes+" AS bytes"+
		" FROM "+r.table.Name+" WHERE "+condition+" LIMIT ?",
		append(slices.Clip(args), limit)...)
}

// inChunks yields the keys of at most so many rows, and of about chunkBytes.
func inChunks(rows []keyedRow, most int) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for len(rows) > 0 {
			var keys []string
			for bytes := int64(0); len(rows) > 0 && len(keys) < most && bytes < chunkBytes; rows = rows[1:] {
				keys, bytes = append(keys, rows[0].Key), bytes+rows[0].Bytes
			}
			if !yield(keys) {
				return
			}
		}
	}
}

// only narrows the change to some keys. The plus hides its other conditions
// from the planner, which might prefer to scan by them.
func (c Change) only(key primaryKey, keys []string) Change {
	condition, args := c.SQL()
	c.Rows = c.table.Rows().Where(key.match, "["+strings.Join(keys, ",")+"]").Where("+("+condition+")", args...)
	return c
}
