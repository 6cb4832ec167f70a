package backlog

import (
	"fmt"
	"slices"

	"tapline/storage"
)

const walkPage = 100

// Range is rows that lie together in an index, of a table whose key is seq.
type Range struct {
	Index  string // "table INDEXED BY index WHERE …", naming each column of the index before Time
	Time   string // the index's last column, if the range starts at Since
	Since  storage.Time
	Wanted string // a further condition, if any
	Args   []any  // ?1 and on, in Index and Wanted
}

// Position is how far a walk has come.
type Position struct {
	Range int          `json:",omitzero"`
	At    storage.Time `json:",omitzero"`
	Seq   int64        `json:",omitzero"`
}

// Walk visits the wanted rows of each range in turn, from a position that it
// moves, until it has had its share of the writer.
func Walk(tx *storage.Tx, from *Position, visit func(seq int64) error, ranges ...Range) (done bool, err error) {
	passed := 0
	for from.Range < len(ranges) {
		rows, err := ranges[from.Range].page(tx, *from)
		if err != nil {
			return false, err
		}
		for _, row := range rows {
			if !tx.HasTimeForAnother(passed) {
				return false, nil
			}
			passed++
			if row.Wanted {
				if err := visit(row.Seq); err != nil {
					return false, err
				}
			}
			from.At, from.Seq = row.At, row.Seq
		}
		if len(rows) < walkPage {
			*from = Position{Range: from.Range + 1}
		}
	}
	return true, nil
}

// Find is Walk for a Look. It stops at the first wanted row, or once it has spent a budget of rows.
func Find(q storage.Querier, from *Position, budget *int, ranges ...Range) (found, done bool, err error) {
	const rowsPerQuery = 10 // what an empty page costs
	for from.Range < len(ranges) && *budget > 0 {
		rows, err := ranges[from.Range].page(q, *from)
		if err != nil {
			return false, false, err
		} else if slices.ContainsFunc(rows, func(row walkedRow) bool { return row.Wanted }) {
			return true, true, nil
		}
		if *budget -= rowsPerQuery + len(rows); len(rows) < walkPage {
			*from = Position{Range: from.Range + 1}
		} else {
			from.At, from.Seq = rows[walkPage-1].At, rows[walkPage-1].Seq
		}
	}
	return false, from.Range == len(ranges), nil
}

type walkedRow struct {
	Seq    int64        `db:"seq"`
	At     storage.Time `db:"at"`
	Wanted bool         `db:"wanted"`
}

// page leaves unwanted rows in, or finding a page could mean reading all of them.
func (r Range) page(q storage.Querier, after Position) ([]walkedRow, error) {
	wanted, next := "true", len(r.Args)+1
	if r.Wanted != "" {
		wanted = r.Wanted
	}
	if r.Time == "" {
		return storage.All[walkedRow](q, fmt.Sprintf(`SELECT seq, (%s) AS wanted FROM %s AND seq > ?%d ORDER BY seq LIMIT %d`,
			wanted, r.Index, next, walkPage), append(slices.Clip(r.Args), after.Seq)...)
	}
	return storage.All[walkedRow](q, fmt.Sprintf(`SELECT seq, %[1]s AS at, (%[2]s) AS wanted FROM %[3]s AND (%[1]s, seq) > (?%[4]d, ?%[5]d)
		ORDER BY %[1]s, seq LIMIT %[6]d`, r.Time, wanted, r.Index, next, next+1, walkPage),
		append(slices.Clip(r.Args), int64(max(after.At, r.Since)), after.Seq)...)
}
