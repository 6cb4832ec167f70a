package reports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/columnar"
)

// run reads each source once, for all the parts that want it.
func (r *reading) run(parts []part) error {
	for len(parts) > 0 {
		first := parts[0]
		var together, others []part
		for _, p := range parts {
			// Raw rows are cut to the millisecond as they are read, and by place, so only parts that agree in both share them.
			sameRaw := p.rawOnly && p.span == first.span && p.placesSQL() == first.placesSQL()
			if p.source == first.source && p.rawOnly == first.rawOnly && (!p.rawOnly || sameRaw) {
				together = append(together, p)
			} else {
				others = append(others, p)
			}
		}
		if err := r.pass(first.source, together); err != nil {
			return err
		}
		parts = others
	}
	return nil
}

// pass gives each moment to one block, or else to the raw rows. A block's changed rows are read raw too.
func (r *reading) pass(s *Source, parts []part) error {
	var gaps []span
	for _, p := range parts {
		gaps = append(gaps, p.rowTimes())
	}
	gaps = merged(gaps)
	var again []seqRange
	if !parts[0].rawOnly {
		covered, changed, err := r.countBlocks(s, parts, span{gaps[0].from, gaps[len(gaps)-1].to})
		if err != nil {
			return err
		}
		gaps, again = without(gaps, covered), changed
	}
	count := func(seg *segment) error { return r.count(parts, seg) }
	if len(again) > 0 {
		if err := r.eachRawSegment(s, s.inSeqRanges(again...), columnsRead(parts), count); err != nil {
			return err
		}
	}
	rows := s.inSpans(gaps...)
	rows.narrowed = parts[0].placesSQL()
	return r.eachRawSegment(s, rows, columnsRead(parts), count)
}

// placesSQL has SQLite pass over the rows that a filter on a personal dimension drops, which are most.
// The values are spelt in hex, so that none can be taken for SQL.
func (p part) placesSQL() (sql string) {
	for _, f := range p.filters {
		if !slices.Contains(personal, f.dimension) || f.exclude {
			continue
		}
		var values []string
		for _, value := range slices.Sorted(maps.Keys(f.values)) {
			values = append(values, fmt.Sprintf("CAST(x'%x' AS TEXT)", value))
		}
		sql += ` AND ` + p.source.dimensions[f.dimension] + ` IN (` + strings.Join(values, ", ") + `)`
	}
	return sql
}

func (r *reading) countBlocks(s *Source, parts []part, during span) (covered []span, again []seqRange, err error) {
	blocks, err := r.blocksOf(s, during)
	if err != nil || len(blocks) == 0 {
		return nil, nil, err
	}
	seg := &segment{source: s, columns: map[string]*columnar.Column{}}
	seg.ignoresCredits = !slices.ContainsFunc(columnsRead(parts), s.takesFromCredit)
	if slices.Contains(columnsRead(parts), activeColumn) && s == Installs {
		if seg.returns, err = r.changes.newReturns(); err != nil {
			return nil, nil, err
		}
	}
	for _, b := range blocks {
		wanted := slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return !p.rowTimes().overlaps(b.span()) })
		if len(wanted) == 0 || !b.isCurrent {
			continue
		}
		changed, usable, err := r.changedIn(b, seg)
		if err != nil {
			return nil, nil, err
		} else if !usable {
			continue
		}
		covered, again = append(covered, b.span()), append(again, b.ranges(changed)...)
		if err := r.countBlock(b, seg, wanted); err != nil {
			return nil, nil, err
		}
	}
	return covered, again, nil
}

func (r *reading) countBlock(b block, seg *segment, parts []part) error {
	if len(seg.rows) == 0 {
		return nil
	}
	names := columnsRead(parts)
	if !slices.ContainsFunc(parts, func(p part) bool { return p.tellsApart(b.span()) }) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == quarterColumn })
		seg.columns[quarterColumn] = &columnar.Column{Numbers: []int64{b.StartsAt / oneQuarter}}
	}
	if err := r.load(b, seg, names...); err != nil {
		return err
	}
	return r.count(parts, seg)
}

// tellsApart reports whether it matters to the part when, within a span, each row happened.
func (p part) tellsApart(s span) bool {
	first, _ := slices.BinarySearch(p.edges, storage.Time(s.from+1))
	last, _ := slices.BinarySearch(p.edges, storage.Time(s.to))
	return first != last || s.within(p.span) != s || p.wholeDays || len(p.ages) > 0 || p.timeColumn() != quarterColumn
}

func columnsRead(parts []part) (names []string) {
	for _, p := range parts {
		names = append(names, p.columnNames()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// merged joins the spans that touch, and puts them in order.
func merged(spans []span) (joined []span) {
	for _, s := range slices.SortedFunc(slices.Values(spans), func(a, b span) int { return cmp.Compare(a.from, b.from) }) {
		if last := len(joined) - 1; last >= 0 && s.from <= joined[last].to {
			joined[last].to = max(joined[last].to, s.to)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// without takes some spans out of others. Both are in order.
func without(spans, taken []span) (left []span) {
	for _, s := range spans {
		for _, t := range taken {
			if s.overlaps(t) {
				left, s = append(left, s.within(before(t.from))), s.within(since(t.to))
			}
		}
		left = append(left, s)
	}
	return slices.DeleteFunc(left, span.isEmpty)
}
