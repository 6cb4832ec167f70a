package reports

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"

	"tapline/storage"
)

// cell is a total as it is stored and as it should be. Zero is no row.
type cell struct {
	before, after Totals
	isStored      bool
}

const (
	allHashes    = 1 << 32
	bytesPerCell = 300
)

// comparison holds the totals whose link's hash is in a range. It narrows the
// range until they fit its room, and leaves the others to another round.
type comparison struct {
	seed     maphash.Seed
	from, to uint64
	room     int
	cells    map[linkKey]cell
}

func (c *comparison) fill(q storage.Querier, state RollupState) error {
	if err := storage.Each(q, func(row linkRow) error {
		c.note(row.linkKey, func(total *cell) { total.before, total.isStored = row.Totals, true })
		return nil
	}, `SELECT * FROM link_daily INDEXED BY link_daily_by_day WHERE user_id = ? AND day = ?`, state.AccountID, state.Building); err != nil {
		return err
	}
	return state.countDay(q, state.Building, []Dimension{Link, Device}, RolledUp, func(rows []dayTotal) error {
		for _, row := range rows {
			c.note(row.linkRow().linkKey, func(total *cell) { total.after.add(row.Totals, 1) })
		}
		return nil
	})
}

func (c *comparison) holds(key linkKey) bool {
	hash := maphash.Comparable(c.seed, key.LinkSeq) % allHashes
	return c.from <= hash && hash < c.to
}

func (c *comparison) note(key linkKey, update func(*cell)) {
	if !c.holds(key) {
		return
	}
	total := c.cells[key]
	update(&total)
	c.cells[key] = total
	for len(c.cells)*bytesPerCell > c.room && c.to-c.from > 1 {
		c.to -= (c.to - c.from) / 2
		maps.DeleteFunc(c.cells, func(key linkKey, _ cell) bool { return !c.holds(key) })
	}
}

// change is a row to add, replace or delete. Writing only these keeps a rebuild
// out of the log, where little has changed.
type change struct {
	linkKey
	cell
}

// changes are in the order of their keys, so that a chunk touches few pages.
func (c *comparison) changes() (found []change) {
	for key, total := range c.cells {
		if total.before != total.after {
			found = append(found, change{key, total})
		}
	}
	slices.SortFunc(found, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.LinkSeq, b.LinkSeq), cmp.Compare(a.Platform, b.Platform))
	})
	return found
}

func writeChanges(tx *storage.Tx, changes []change) error {
	var added []linkRow
	for _, c := range changes {
		row := linkRow{linkKey: c.linkKey, Totals: c.after}
		if c.isStored {
			if err := row.remove(tx); err != nil {
				return err
			}
		}
		if c.after != (Totals{}) {
			added = append(added, row)
		}
	}
	return addLinkRows(tx, added...)
}
