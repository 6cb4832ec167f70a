package exports

import "tapline/storage"

// One page looks at this many rows at most, since they may all be other accounts'.
const mostExamined = 200_000

// Mark is how far a reader in commit order has come. Its zero is the start.
type Mark struct {
	Row    int64 // every row up to this seq has been read,
	Change int64 // with every change up to this one,
	Rewind int64 // and no seq has been freed since this entry
}

// horizon is the newest of each sequence, and where rewinds send a mark.
type horizon struct {
	Row    int64 `db:"row"`
	Change int64 `db:"change"`
	Rewind int64 `db:"rewind"`
	BackTo int64 `db:"back_to"`
}

// ByCommit returns up to limit rows that were stored or changed after a mark,
// as they now are, and whether more wait. Large rows make a shorter page. Pass a view.
func (d *Dataset) ByCommit(q storage.Querier, s Selection, mark Mark, limit int) (rows []Row, next Mark, more bool, err error) {
	where, args, err := d.where(q, s)
	if err != nil {
		return nil, mark, false, err
	}
	ends, err := storage.One[horizon](q, `SELECT (SELECT max(seq) FROM `+d.table+`) AS "row",
		(SELECT max(seq) FROM export_changes) AS change, (SELECT max(seq) FROM export_rewinds) AS rewind,
		coalesce((SELECT min(row_seq) FROM export_rewinds WHERE seq > ? AND table_name = ?), ?) AS back_to`, mark.Rewind, d.table, mark.Row)
	if err != nil {
		return nil, mark, false, err
	}
	next = Mark{Row: min(mark.Row, ends.BackTo, ends.Row), Change: ends.Change, Rewind: ends.Rewind}
	collect := func(row Row) error {
		rows = append(rows, row)
		return nil
	}
	portion := &storage.Portion{Of: q}

	// A change to a row that is yet to be read needs no visit of its own.
	if next.Row > 0 {
		// Its seq is renamed, because a click's dimensions name their own with no table.
		const changes = `(SELECT seq AS change_seq, user_id, table_name, row_seq
			FROM export_changes INDEXED BY export_changes_by_account)`
		err = d.each(portion, collect, `SELECT c.change_seq, `+d.selectList(s)+` FROM `+changes+` c
			CROSS JOIN `+d.table+` r ON r.seq = c.row_seq WHERE `+where+`
			AND c.user_id = ? AND c.table_name = ? AND c.change_seq > ? AND c.row_seq <= ? ORDER BY c.change_seq LIMIT ?`,
			append(args, s.AccountID, d.table, mark.Change, next.Row, limit)...)
	}
	if err != nil {
		return nil, mark, false, err
	} else if len(rows) == limit || portion.Full {
		next.Change = rows[len(rows)-1].Place().ChangeSeq
		return rows, next, true, nil
	}

	through := min(next.Row+mostExamined, ends.Row)
	err = d.each(portion, collect, `SELECT `+d.selectList(s)+` FROM `+d.table+` r NOT INDEXED
		WHERE `+where+` AND r.seq > ? AND r.seq <= ? ORDER BY r.seq LIMIT ?`, append(args, next.Row, through, limit-len(rows))...)
	if err != nil {
		return nil, mark, false, err
	}
	if len(rows) == limit || portion.Full {
		next.Row = rows[len(rows)-1].Place().RowSeq
		return rows, next, next.Row < ends.Row, nil
	}
	// Retention leaves a long gap at the start of a table.
	following, err := storage.One[int64](q, `SELECT min(seq) FROM `+d.table+` WHERE seq > ?`, through)
	next.Row = max(through, following-1)
	return rows, next, following != 0, err
}
