package reports

import (
	"slices"

	"tapline/storage/columnar"
)

// segment is some thousands of a source's rows: a block, or raw rows.
type segment struct {
	source  *Source
	columns map[string]*columnar.Column
	rows    []uint16        // those that count
	returns map[int64]int64 // by install's seq: the active days that a block lacks

	ignoresCredits bool // no column that is read comes from a tap or an install
	selections     map[selectionKey][]uint16
}

type selectionKey struct {
	span
	filters string
}

func (seg *segment) column(name string) *columnar.Column {
	return seg.columns[seg.source.aliases[name]]
}

// everyRow is 0, 1, 2 and so on.
var everyRow = func() []uint16 {
	rows := make([]uint16, columnar.MaxRows)
	for i := range rows {
		rows[i] = uint16(i)
	}
	return rows
}()

// keep returns the rows whose code is kept.
func keep(rows, codes []uint16, kept []bool) []uint16 {
	switch {
	case !slices.Contains(kept, false):
		return rows
	case !slices.Contains(kept, true):
		return nil
	}
	left := make([]uint16, len(rows))
	n := 0
	for _, row := range rows {
		// Written so, it compiles to no branch, which would often be mispredicted.
		left[n] = row
		if kept[codes[row]] {
			n++
		}
	}
	return left[:n]
}

// selection returns the rows in a part's span that its filters keep. Parts mostly share both.
func (r *reading) selection(p part, seg *segment) ([]uint16, error) {
	key := selectionKey{p.span, p.filtersKey}
	if rows, known := seg.selections[key]; known {
		return rows, nil
	}
	quarters := seg.column(p.timeColumn())
	inSpan := make([]bool, len(quarters.Numbers))
	for code, quarter := range quarters.Numbers {
		inSpan[code] = p.overlaps(span{quarter * oneQuarter, (quarter + 1) * oneQuarter})
	}
	rows := keep(seg.rows, quarters.Codes, inSpan)
	for _, f := range p.filters {
		column := seg.column(string(f.dimension))
		kept, err := r.kept(f, column)
		if err != nil {
			return nil, err
		}
		rows = keep(rows, column.Codes, kept)
	}
	seg.selections[key] = rows
	return rows, nil
}

// count adds a segment to the groups of the parts that read it.
func (r *reading) count(parts []part, seg *segment) error {
	seg.selections = map[selectionKey][]uint16{}
	for _, p := range parts {
		if err := r.countPart(p, seg); err != nil {
			return err
		}
		const manyGroups = 50_000
		if p.spill != nil && (len(p.groups.leaves) > manyGroups || p.groups.valueBytes > maxValueBytes/8) {
			if err := p.spill(); err != nil {
				return err
			}
		} else if p.groups.isFull() {
			return ErrTooManyGroups
		}
	}
	return nil
}

func (r *reading) countPart(p part, seg *segment) error {
	rows, err := r.selection(p, seg)
	if err != nil || len(rows) == 0 {
		return err
	}
	by, err := r.sort(p, seg, rows)
	if err != nil {
		return err
	}
	leaves := make([]int, len(by.nodes))
	for pile, at := range by.nodes {
		leaves[pile] = p.groups.leaf(at)
	}
	for _, m := range p.metrics {
		switch m {
		case Payers:
			p.groups.addPayers(by, leaves, seg.column(payerColumn))
		case CohortActive:
		default:
			p.groups.addSums(by, leaves, m, seg.column(metricColumn(m)))
		}
		p.addAges(by, leaves, m, seg)
	}
	return nil
}

func (g *groups) addSums(by *sorting, leaves []int, m Metric, column *columnar.Column) {
	if column.Size() == 1 && column.Numbers[0] == 0 {
		return
	}
	sums := make([]exact, len(leaves))
	switch {
	case m.isMoney():
		amounts := amountsOf(column)
		for i, row := range by.rows {
			sums[by.piles[i]].add(amounts[column.Codes[row]])
		}
	case column.Size() == 1:
		for pile, count := range by.sizes() {
			sums[pile].units = count * column.Numbers[0]
		}
	default:
		for i, row := range by.rows {
			sums[by.piles[i]].units += column.Number(row)
		}
	}
	place := slices.Index(g.metrics, m)
	for pile, sum := range sums {
		g.sums[leaves[pile]*len(g.metrics)+place].add(sum)
	}
}

func amountsOf(column *columnar.Column) []exact {
	amounts := make([]exact, len(column.Numbers))
	for code, amount := range column.Numbers {
		amounts[code] = exactly(amount)
	}
	return amounts
}

func (g *groups) addPayers(by *sorting, leaves []int, payers *columnar.Column) {
	for i, row := range by.rows {
		if payer := payers.Number(row); payer != 0 {
			leaf := leaves[by.piles[i]]
			g.payers[leaf] = append(g.payers[leaf], payer)
		}
	}
}
