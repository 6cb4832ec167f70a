package reports

import (
	"database/sql/driver"
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"tapline/storage"
	"tapline/storage/columnar"
)

// rawRows is a FROM clause for some rows r of a source, and its condition, in which ?2 is a JSON list.
type rawRows struct {
	from, where string
	list        any
	narrowed    string // more conditions, each after AND, which may use the joins of the columns that are read
}

// inSpans finds rows by the index of their times.
func (s *Source) inSpans(spans ...span) rawRows {
	list := make([][2]int64, len(spans))
	for i, each := range spans {
		list[i] = [2]int64{each.from, each.to}
	}
	return rawRows{from: `json_each(?2) wanted CROSS JOIN ` + s.table + ` r`, where: s.inWantedSpan(), list: storage.List(list)}
}

// seqRange is a span of time, and the first and last seq of the rows wanted in it.
type seqRange [4]int64

func (s *Source) inSeqRanges(ranges ...seqRange) rawRows {
	where := `r.seq BETWEEN wanted.value ->> 2 AND wanted.value ->> 3 AND ` + s.inWantedSpan()
	return rawRows{from: `json_each(?2) wanted CROSS JOIN ` + s.table + ` r NOT INDEXED`, where: where, list: storage.List(ranges)}
}

func (s *Source) inWantedSpan() string {
	return `r.user_id = ?1 AND r.` + s.time + ` >= wanted.value ->> 0 AND r.` + s.time + ` < wanted.value ->> 1`
}

// A tap's values are its sender's choice, so a segment also ends at so many bytes of them.
const maxSegmentText = 2 << 20

// eachRawSegment reads some columns of raw rows.
func (r *reading) eachRawSegment(s *Source, rows rawRows, names []string, visit func(*segment) error) error {
	// Mostly there are none, and a look costs less than preparing the query.
	found, err := storage.One[bool](r.q, `SELECT EXISTS (SELECT 1 FROM `+rows.from+` WHERE `+rows.where+`)`, r.accountID, rows.list)
	if err != nil || !found {
		return err
	}
	selected := make([]string, len(names))
	for i, name := range names {
		selected[i] = s.columns[name]
	}
	list := strings.Join(selected, ", ")
	query := `SELECT ` + list + ` FROM ` + rows.from + s.joinsFor(list) + ` WHERE ` + rows.where + s.andCounted() + rows.narrowed
	b := newSegmentBuilder(s, names)
	err = storage.EachRow(r.q, func(values []driver.Value) error {
		if b.rows == columnar.MaxRows || b.textBytes > maxSegmentText {
			if err := visit(b.segment()); err != nil {
				return err
			}
			b = newSegmentBuilder(s, names)
		}
		return b.add(values)
	}, withWindow(query, r.reengagementHours), r.accountID, rows.list)
	if err != nil || b.rows == 0 {
		return err
	}
	return visit(b.segment())
}

func (s *Source) andCounted() string {
	if s.counted == "" {
		return ""
	}
	return ` AND (` + s.counted + `)`
}

type segmentBuilder struct {
	source          *Source
	names           []string
	hashes          []func(string) int64
	columns         []columnar.Builder
	rows, textBytes int
}

func newSegmentBuilder(s *Source, names []string) *segmentBuilder {
	b := &segmentBuilder{source: s, names: names, columns: make([]columnar.Builder, len(names)), hashes: make([]func(string) int64, len(names))}
	for i, name := range names {
		if name == payerColumn {
			b.hashes[i] = func(payer string) int64 { return int64(xxhash.Sum64String(payer)) }
		} else if isHashed(name) {
			b.hashes[i] = creditHash
		}
	}
	return b
}

// creditHash is short: a row that shares one with a changed tap is only read again.
func creditHash(id string) int64 { return int64(uint32(xxhash.Sum64String(id))) }

func (b *segmentBuilder) add(values []driver.Value) error {
	b.rows++
	for i, value := range values {
		switch value := value.(type) {
		case nil:
			b.columns[i].AddNumber(0)
		case int64:
			b.columns[i].AddNumber(value)
		case string:
			if hash := b.hashes[i]; hash != nil {
				b.columns[i].AddNumber(hash(value))
			} else {
				b.textBytes += b.columns[i].AddText(value)
			}
		default:
			return fmt.Errorf("the column %s of %s holds a %T", b.names[i], b.source.table, value)
		}
	}
	return nil
}

func (b *segmentBuilder) segment() *segment {
	seg := &segment{source: b.source, columns: map[string]*columnar.Column{}, rows: everyRow[:b.rows]}
	for i, name := range b.names {
		seg.columns[name] = b.columns[i].Column()
	}
	return seg
}
