package reports

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	"tapline/storage"
)

// stored is one kind of a day's stored totals: link_daily, or a breakdown.
type stored struct {
	isLinkDaily bool
	dimension   Dimension
}

func storedTotals() []*stored {
	all := []*stored{{isLinkDaily: true}}
	for _, d := range brokenDown {
		all = append(all, &stored{dimension: d})
	}
	return all
}

var totalsColumns = strings.Join(strings.Fields(metricColumns), ", ")

func (s *stored) each(q storage.Querier, day scan, visit func(group) error) error {
	if s.isLinkDaily {
		return storage.Each(q, visit, `SELECT `+totalsColumns+`,
			day AS period, CAST(link_seq AS TEXT) AS first, platform AS second
			FROM link_daily INDEXED BY link_daily_by_day WHERE user_id = ? AND day = ?`, day.accountID, day.from)
	}
	return storage.Each(q, visit, `SELECT `+totalsColumns+`, starts_at AS period, value AS first
		FROM breakdowns WHERE user_id = ? AND dimension = ? AND starts_at >= ? AND starts_at < ?`,
		day.accountID, s.dimension, day.from, day.to)
}

// count visits what the raw rows add up to, source by source.
func (s *stored) count(q storage.Querier, day scan, visit func(group) error) error {
	switch {
	case s.isLinkDaily:
		day.groupBy = linkDailyDimensions
	case s.dimension == timeAlone:
		day.period = oneQuarter
	default:
		day.groupBy = []Dimension{s.dimension}
	}
	return day.run(q, func(g group) error {
		g.Period = max(g.Period, day.from)
		return visit(g)
	}, rawSources...)
}

type cellKey struct {
	period        int64
	first, second string
}

// bytes is about what a total takes in memory.
func (k cellKey) bytes() int { return 300 + len(k.first) + len(k.second) }

// cell is a total as it is stored and as it should be. Zero is no row.
type cell struct {
	before, after Totals
	isStored      bool
}

const allHashes = 1 << 32

// comparison holds the totals whose value's hash is in a range. It narrows the
// range until they fit its room, and leaves the others to another round.
type comparison struct {
	seed       maphash.Seed
	from, to   uint64
	room, used int
	cells      map[cellKey]cell
}

func (c *comparison) fill(q storage.Querier, of *stored, day scan) error {
	if err := of.each(q, day, func(g group) error {
		c.note(g, func(total *cell) { total.before, total.isStored = g.Totals, true })
		return nil
	}); err != nil {
		return err
	}
	return of.count(q, day, func(g group) error {
		c.note(g, func(total *cell) { total.after.add(g.Totals, 1) })
		return nil
	})
}

func (c *comparison) holds(key cellKey) bool {
	hash := maphash.String(c.seed, key.first) % allHashes
	return c.from <= hash && hash < c.to
}

func (c *comparison) note(g group, update func(*cell)) {
	key := cellKey{g.Period, g.First, g.Second}
	if !c.holds(key) {
		return
	}
	total, known := c.cells[key]
	if !known {
		c.used += key.bytes()
	}
	update(&total)
	c.cells[key] = total
	for c.used > c.room && c.to-c.from > 1 {
		c.to -= (c.to - c.from) / 2
		maps.DeleteFunc(c.cells, func(key cellKey, _ cell) bool {
			if c.holds(key) {
				return false
			}
			c.used -= key.bytes()
			return true
		})
	}
}

// change is a row to add, replace or delete. Writing only these keeps a rebuild
// out of the log, where little has changed.
type change struct {
	of *stored
	cellKey
	cell
}

// A day's first network also ends the reading of its networks from its sources.
func (c change) movesClicks() bool {
	return c.before.Clicks != c.after.Clicks || c.of.dimension == Network && !c.isStored
}

// changes are in the order of their keys, so that a chunk touches few pages.
func (c *comparison) changes(of *stored) (found []change) {
	for key, total := range c.cells {
		if total.before != total.after {
			found = append(found, change{of, key, total})
		}
	}
	slices.SortFunc(found, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.period, b.period), cmp.Compare(a.first, b.first), cmp.Compare(a.second, b.second))
	})
	return found
}

func writeChanges(tx *storage.Tx, accountID int64, changes []change) error {
	var linkChanges []change
	var groups []group
	var breakdowns []breakdownRow
	for _, c := range changes {
		if c.of.isLinkDaily {
			linkChanges = append(linkChanges, c)
			groups = append(groups, group{Period: c.period, First: c.first, Second: c.second, Totals: c.after})
			continue
		}
		row := breakdownRow{accountID, c.of.dimension, c.period, c.first, c.after}
		if err := replace(tx, c, row, &breakdowns); err != nil {
			return err
		}
	}
	named, err := linkRows(tx, accountID, groups)
	if err != nil {
		return err
	}
	var links []linkRow
	for i, row := range named {
		if err := replace(tx, linkChanges[i], row, &links); err != nil {
			return err
		}
	}
	if err := storage.InsertAll(tx, "link_daily", links); err != nil {
		return err
	}
	return storage.InsertAll(tx, "breakdowns", breakdowns)
}

// replace deletes what is stored, and lists the row for adding unless it is zero.
func replace[T interface{ remove(*storage.Tx) error }](tx *storage.Tx, c change, row T, added *[]T) error {
	if c.after != (Totals{}) {
		*added = append(*added, row)
	}
	if !c.isStored {
		return nil
	}
	return row.remove(tx)
}
