package reports

import (
	"database/sql/driver"
	"fmt"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"tapline/storage"
	"tapline/storage/columnar"
)

// A block is a copy of one source's rows over a span of time, by column, with every
// dimension worked out. It is never needed: a read takes from the raw rows whatever
// no block covers, and each row that has changed since its block was made.

type block struct {
	Seq       int64  `db:"seq"`
	AccountID int64  `db:"user_id"`
	Source    string `db:"source"`
	StartsAt  int64  `db:"starts_at"`
	EndsAt    int64  `db:"ends_at"`
	Basis     int64  `db:"basis"`
	Rows      int    `db:"row_count"`
	Weight    int    `db:"weight"`

	isCurrent bool // it was read with today's definitions and settings
}

func (b block) span() span { return span{b.StartsAt, b.EndsAt} }

func (b block) ranges(seqs []int64) []seqRange {
	ranges := make([]seqRange, len(seqs))
	for i, seq := range seqs {
		ranges[i] = seqRange{b.StartsAt, b.EndsAt, seq, seq}
	}
	return ranges
}

// blocksOf returns a source's blocks that overlap a span, in order.
func (r *reading) blocksOf(s *Source, during span) ([]block, error) {
	blocks, err := storage.All[block](r.q, `SELECT * FROM report_blocks
		WHERE user_id = ? AND source = ? AND ends_at > ? AND starts_at < ? ORDER BY ends_at`, r.accountID, s.name, during.from, during.to)
	if err != nil || len(blocks) == 0 {
		return nil, err
	}
	basis, err := r.basisOf(s)
	for i := range blocks {
		blocks[i].isCurrent = blocks[i].Basis == basis
	}
	return blocks, err
}

// blockFormat changes with the way that columns are stored or hashed.
const blockFormat = 1

var definitions = sync.OnceValue(func() map[*Source]uint64 {
	hashes := map[*Source]uint64{}
	for _, s := range blockSources {
		hashes[s] = xxhash.Sum64String(fmt.Sprint(blockFormat, s.counted, s.joins, s.columns))
	}
	return hashes
})

// basisOf stands for all that a source's values depend on, other than rows.
func (r *reading) basisOf(s *Source) (_ int64, err error) {
	var settings storage.Text
	if s.settings != "" {
		settings, err = storage.One[storage.Text](r.q, withWindow(s.settings, r.reengagementHours), r.accountID)
	}
	return int64(definitions()[s] ^ xxhash.Sum64String(string(settings))), err
}

// load reads some of a block's columns into a segment, over those of the block before.
func (r *reading) load(b block, seg *segment, names ...string) error {
	return r.eachColumn(b, "codes", names, func(name string, choices, codes []byte) error {
		if seg.columns[name] == nil {
			seg.columns[name] = &columnar.Column{}
		}
		return seg.columns[name].Decode(choices, codes, b.Rows)
	})
}

// eachColumn takes SQL for the codes, which are most of a column, and NULL to do without.
func (r *reading) eachColumn(b block, codes string, names []string, visit func(name string, choices, codes []byte) error) error {
	found := 0
	err := storage.EachRow(r.q, func(row []driver.Value) error {
		name, _ := row[0].(string)
		choices, _ := row[1].([]byte)
		codes, _ := row[2].([]byte)
		found++
		return visit(name, choices, codes)
	}, `SELECT name, choices, `+codes+` FROM json_each(?) wanted CROSS JOIN report_columns
		WHERE user_id = ? AND block_seq = ? AND name = wanted.value`, storage.List(names), r.accountID, b.Seq)
	if err == nil && found < len(names) {
		return fmt.Errorf("block %d lacks one of the columns %s", b.Seq, names)
	}
	return err
}

// changedIn returns the rows of a block's span that must be read raw, and leaves the others in seg.rows.
func (r *reading) changedIn(b block, seg *segment) (seqs []int64, usable bool, err error) {
	if seqs, usable, err = r.changes.rowsIn(seg.source.table, b.span()); err != nil || !usable {
		return nil, false, err
	}
	if seg.rows = everyRow[:b.Rows]; b.Rows == 0 {
		return seqs, true, nil
	}
	credited, usable, err := r.withChangedCredit(b, seg)
	if err != nil || !usable || len(seqs)+len(credited) == 0 {
		return nil, usable, err
	}
	if err := r.load(b, seg, seqColumn); err != nil {
		return nil, false, err
	}
	own := seg.column(seqColumn)
	for _, row := range credited {
		seqs = append(seqs, own.Number(row))
	}
	slices.Sort(seqs)
	seqs = slices.Compact(seqs)
	unchanged := make([]bool, len(own.Numbers))
	for code, seq := range own.Numbers {
		_, isChanged := slices.BinarySearch(seqs, seq)
		unchanged[code] = !isChanged
	}
	seg.rows = keep(seg.rows, own.Codes, unchanged)
	return seqs, true, nil
}

// withChangedCredit returns the rows that take values from a tap or an install that has changed.
func (r *reading) withChangedCredit(b block, seg *segment) (rows []uint16, usable bool, err error) {
	if len(seg.source.joins) == 0 {
		return nil, true, nil
	}
	credits, err := r.changes.credits()
	if err != nil || credits.all || len(credits.hashes) == 0 || seg.ignoresCredits {
		return nil, err == nil && !credits.all, err
	}
	var names, found []string
	for i := range seg.source.credits {
		names = append(names, creditColumn(i))
	}
	err = r.eachColumn(b, "NULL", names, func(name string, choices, _ []byte) error {
		err := r.changes.spare.DecodeValues(choices)
		if credits.hasAny(r.changes.spare.Numbers) {
			found = append(found, name)
		}
		return err
	})
	if err != nil || len(found) == 0 {
		return nil, err == nil, err
	}
	if err := r.load(b, seg, found...); err != nil {
		return nil, false, err
	}
	for _, name := range found {
		column := seg.column(name)
		for _, row := range seg.rows {
			if credits.has(column.Number(row)) {
				rows = append(rows, row)
			}
		}
	}
	return rows, true, nil
}
