package reports

import (
	"slices"
	"strconv"

	"tapline/storage"
	"tapline/storage/columnar"
)

// sorting is some of a segment's rows, sorted into piles, each of which is a group.
type sorting struct {
	rows   []uint16
	piles  []uint16 // of each of rows
	counts []int64  // of each pile, once they are known
	nodes  []int32  // of each pile
}

// splitter keeps its memory from one segment to the next.
type splitter struct {
	piles, buckets []uint16
	slots          []uint16 // all zero between calls
	tallies        []uint16
}

// cut is a new pile: the rows of an old one that have a code.
type cut struct{ pile, code uint16 }

const maxSlots = 1 << 21

// split sorts each pile further by a column's codes, and returns the new piles.
func (s *splitter) split(by *sorting, codes []uint16, size int) (cuts []cut) {
	piles := by.piles[:len(by.rows)]
	if size == 1 {
		for pile := range by.nodes {
			cuts = append(cuts, cut{pile: uint16(pile)})
		}
		return cuts
	}
	if len(by.nodes)*size > maxSlots {
		return splitSparsely(by, codes)
	}
	s.slots = slices.Grow(s.slots[:0], len(by.nodes)*size)[:len(by.nodes)*size]
	slots := s.slots
	for i, row := range by.rows {
		slot := &slots[int(piles[i])*size+int(codes[row])]
		if *slot == 0 {
			cuts = append(cuts, cut{piles[i], codes[row]})
			*slot = uint16(len(cuts))
		}
		piles[i] = *slot - 1
	}
	for _, c := range cuts {
		slots[int(c.pile)*size+int(c.code)] = 0
	}
	return cuts
}

// tally is split for a last cut, where only the size of each pile matters.
func (s *splitter) tally(by *sorting, codes []uint16, size int) (cuts []cut) {
	s.tallies = slices.Grow(s.tallies[:0], len(by.nodes)*size)[:len(by.nodes)*size]
	tallies := s.tallies
	clear(tallies)
	switch {
	case len(by.nodes) > 1:
		for i, row := range by.rows {
			tallies[int(by.piles[i])*size+int(codes[row])]++
		}
	case len(by.rows) == len(codes):
		for _, code := range codes {
			tallies[code]++
		}
	default:
		for _, row := range by.rows {
			tallies[codes[row]]++
		}
	}
	for slot, count := range tallies {
		if count > 0 {
			cuts, by.counts = append(cuts, cut{uint16(slot / size), uint16(slot % size)}), append(by.counts, int64(count))
		}
	}
	return cuts
}

func splitSparsely(by *sorting, codes []uint16) (cuts []cut) {
	places := map[cut]uint16{}
	for i, row := range by.rows {
		c := cut{by.piles[i], codes[row]}
		place, known := places[c]
		if !known {
			place = uint16(len(cuts))
			places[c], cuts = place, append(cuts, c)
		}
		by.piles[i] = place
	}
	return cuts
}

// sort puts the rows into a part's groups.
func (r *reading) sort(p part, seg *segment, rows []uint16) (*sorting, error) {
	r.piles = slices.Grow(r.piles[:0], len(rows))[:len(rows)]
	clear(r.piles)
	by := &sorting{rows: rows, piles: r.piles, nodes: []int32{0}}
	codes, buckets := r.bucketCodes(p, seg)
	by.descend(p.groups, r.split(by, codes, len(buckets)), buckets)
	for i, d := range p.groupBy {
		column, split := seg.column(string(d)), r.split
		if i == len(p.groupBy)-1 && len(by.nodes)*column.Size() <= len(rows) && p.onlyCounts(seg) {
			split = r.tally
		}
		cuts := split(by, column.Codes, column.Size())
		places, err := r.placesOf(p.request, d, column, cuts)
		if err != nil {
			return nil, err
		}
		by.descend(p.groups, cuts, places)
	}
	return by, nil
}

// onlyCounts reports whether every row of a segment adds the same to each of the part's metrics.
func (p part) onlyCounts(seg *segment) bool {
	return len(p.ages) == 0 && !slices.ContainsFunc(p.metrics, func(m Metric) bool {
		return m == Payers || m.isMoney() || seg.column(metricColumn(m)).Size() > 1
	})
}

// sizes returns how many rows each pile has.
func (by *sorting) sizes() []int64 {
	if by.counts == nil && len(by.nodes) == 1 {
		by.counts = []int64{int64(len(by.rows))}
	} else if by.counts == nil {
		by.counts = make([]int64, len(by.nodes))
		for _, pile := range by.piles {
			by.counts[pile]++
		}
	}
	return by.counts
}

func (by *sorting) descend(g *groups, cuts []cut, values []int32) {
	nodes := make([]int32, len(cuts))
	for i, c := range cuts {
		nodes[i] = g.child(by.nodes[c.pile], values[c.code])
	}
	by.nodes = nodes
}

// bucketCodes returns each row's place among the buckets that the segment touches. With one bucket there are no codes.
func (r *reading) bucketCodes(p part, seg *segment) (codes []uint16, buckets []int32) {
	if len(p.edges) <= 2 {
		return nil, []int32{0}
	}
	quarters := seg.column(p.timeColumn())
	ofQuarter, places := make([]uint16, len(quarters.Numbers)), map[int32]uint16{}
	for code, quarter := range quarters.Numbers {
		at := quarter * oneQuarter
		if p.wholeDays {
			at = floor(at, oneDay) + noon
		}
		after, _ := slices.BinarySearch(p.edges, storage.Time(at+1))
		bucket := int32(min(max(0, after-1), len(p.edges)-2))
		place, known := places[bucket]
		if !known {
			place = uint16(len(buckets))
			places[bucket], buckets = place, append(buckets, bucket)
		}
		ofQuarter[code] = place
	}
	if len(buckets) == 1 {
		return nil, buckets
	}
	r.buckets = r.buckets[:0]
	for _, code := range quarters.Codes {
		r.buckets = append(r.buckets, ofQuarter[code])
	}
	return r.buckets, buckets
}

// placesOf returns, by code, the place among the request's texts of each value that the cuts use.
func (r *reading) placesOf(asked *request, d Dimension, column *columnar.Column, cuts []cut) ([]int32, error) {
	g := asked.groups
	if g.linkPlaces[d] == nil {
		g.linkPlaces[d] = map[int64]int32{}
	}
	places, seen, ofLinks := make([]int32, column.Size()), make([]bool, column.Size()), g.linkPlaces[d]
	var unknown []int64
	var unknownCodes []uint16
	for _, c := range cuts {
		if seen[c.code] {
			continue
		}
		seen[c.code] = true
		if int(c.code) < len(column.Texts) {
			places[c.code] = g.place(asked.named(d, column.Texts[c.code]))
			continue
		}
		seq, known := column.Numbers[int(c.code)-len(column.Texts)], false
		if places[c.code], known = ofLinks[seq]; !known {
			unknown, unknownCodes = append(unknown, seq), append(unknownCodes, c.code)
		}
	}
	texts, err := r.textsOf(asked, d, unknown)
	for i, seq := range unknown {
		ofLinks[seq] = g.place(texts[seq])
		places[unknownCodes[i]] = ofLinks[seq]
	}
	return places, err
}

func (asked *request) named(d Dimension, value string) string {
	if asked.rename == nil {
		return value
	}
	return asked.rename(d, value)
}

func (r *reading) textsOf(asked *request, d Dimension, seqs []int64) (map[int64]string, error) {
	if d != Link || !asked.linksBySeq {
		return r.lookUp(d, seqs)
	}
	texts := map[int64]string{}
	for _, seq := range seqs {
		texts[seq] = strconv.FormatInt(seq, 10)
	}
	return texts, nil
}
