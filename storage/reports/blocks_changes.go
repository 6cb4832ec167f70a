package reports

import (
	"cmp"
	"database/sql/driver"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tapline/storage"
	"tapline/storage/columnar"
)

// Triggers note each row that is updated or deleted. A new row costs its writer nothing:
// reads look through those past their table's mark, until NoteNewRows moves it.

// With more than these, reading the blocks' rows raw is about as quick.
const (
	maxChangedInHour  = 1000
	maxChangedCredits = 20_000
)

// changes is what an account's blocks lack. Each part is read when it is first wanted.
type changes struct {
	q         storage.Querier
	accountID int64

	tables    map[string][]changedHour // in order
	lateIDs   []string
	creditSet *creditSet
	spare     columnar.Column
}

type changedHour struct {
	start int64
	seqs  []int64
	isAll bool
}

func markOf(table string) string {
	return `coalesce((SELECT seq FROM block_marks WHERE table_name = '` + table + `'), 0)`
}

// creditTables have rows that others take values from.
var creditTables = []string{Clicks.table, Installs.table}

// timeOf names a table's time.
func timeOf(table string) string {
	return blockSources[slices.IndexFunc(blockSources, func(s *Source) bool { return s.table == table })].time
}

// rowsIn returns a table's changed rows in the hours of a span, unless they are too many to list.
func (c *changes) rowsIn(table string, during span) (seqs []int64, listed bool, err error) {
	hours, err := c.hoursOf(table)
	first, _ := slices.BinarySearchFunc(hours, during.from-oneHour+1, func(h changedHour, at int64) int { return cmp.Compare(h.start, at) })
	for _, h := range hours[first:] {
		if h.start >= during.to {
			break
		} else if h.isAll {
			return nil, false, err
		}
		seqs = append(seqs, h.seqs...)
	}
	slices.Sort(seqs)
	return slices.Compact(seqs), true, err
}

func (c *changes) hoursOf(table string) ([]changedHour, error) {
	if hours, known := c.tables[table]; known {
		return hours, nil
	}
	byStart := map[int64]changedHour{}
	err := storage.EachRow(c.q, func(row []driver.Value) error {
		start, _ := row[0].(int64)
		list, listed := row[1].(string)
		h := changedHour{start: start, isAll: !listed}
		for text := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
			seq, _ := strconv.ParseInt(text, 10, 64) // SQLite wrote it from an integer
			h.seqs = append(h.seqs, seq)
		}
		byStart[start] = h
		return nil
	}, `SELECT hour, seqs FROM changed_rows WHERE user_id = ? AND table_name = ?`, c.accountID, table)
	if err == nil {
		err = c.addLate(table, byStart)
	}
	if c.tables == nil {
		c.tables = map[string][]changedHour{}
	}
	c.tables[table] = slices.SortedFunc(maps.Values(byStart), func(a, b changedHour) int { return cmp.Compare(a.start, b.start) })
	return c.tables[table], err
}

func (c *changes) addLate(table string, byStart map[int64]changedHour) error {
	type late struct {
		Seq int64        `db:"seq"`
		At  int64        `db:"at"`
		ID  storage.Text `db:"id"`
	}
	id, time := "NULL", timeOf(table)
	if slices.Contains(creditTables, table) {
		id = "id"
	}
	return storage.Each(c.q, func(row late) error {
		start := floor(row.At, oneHour)
		h := byStart[start]
		if h.start, h.isAll = start, h.isAll || len(h.seqs) >= maxChangedInHour; !h.isAll {
			h.seqs = append(h.seqs, row.Seq)
		}
		if byStart[start] = h; row.ID != "" && len(c.lateIDs) <= maxChangedCredits {
			c.lateIDs = append(c.lateIDs, string(row.ID))
		}
		return nil
	}, `SELECT seq, `+time+` AS at, `+id+` AS id FROM `+table+` NOT INDEXED WHERE seq > `+markOf(table)+`
		AND user_id = ?1 AND `+time+` < (SELECT until FROM block_reach WHERE user_id = ?1)`, c.accountID)
}

// creditSet is the taps and installs that have changed, or have come late.
type creditSet struct {
	all    bool
	hashes map[int64]bool
	sieve  [1 << 16]bool // spares most lookups
}

func (s *creditSet) has(hash int64) bool { return s.sieve[uint16(hash)] && s.hashes[hash] }

func (s *creditSet) hasAny(hashes []int64) bool {
	for _, hash := range hashes {
		if s.sieve[uint16(hash)] && s.hashes[hash] {
			return true
		}
	}
	return false
}

func (c *changes) credits() (*creditSet, error) {
	if c.creditSet != nil {
		return c.creditSet, nil
	}
	ids, err := storage.All[string](c.q, `SELECT id FROM changed_credits WHERE user_id = ? LIMIT ?`, c.accountID, maxChangedCredits+1)
	for _, table := range creditTables {
		if err == nil {
			_, err = c.hoursOf(table)
		}
	}
	ids = append(ids, c.lateIDs...)
	c.creditSet = &creditSet{all: len(ids) > maxChangedCredits || slices.Contains(ids, "*"), hashes: map[int64]bool{}}
	for _, id := range ids {
		hash := creditHash(id)
		c.creditSet.hashes[hash], c.creditSet.sieve[uint16(hash)] = true, true
	}
	return c.creditSet, err
}

// comeback is a day on which an install's device was active.
type comeback struct {
	AccountID   int64 `db:"user_id"`
	InstallSeq  int64 `db:"seq"`
	InstalledAt int64 `db:"created_at"`
	Day         int   `db:"day"` // after the install's
}

// eachComeback visits what the rows of an activity table that meet a condition add to their installs.
func eachComeback(q storage.Querier, table, condition string, visit func(comeback) error, args ...any) error {
	return storage.Each(q, visit, fmt.Sprintf(`SELECT i.user_id, i.seq, i.created_at, a.day - i.created_at / %[1]d AS day
		FROM (SELECT DISTINCT user_id, device_id, %[2]s / %[1]d AS day FROM %[3]s NOT INDEXED
			WHERE seq > %[4]s AND device_id IS NOT NULL AND %[5]s) a
		CROSS JOIN app_installs i INDEXED BY app_installs_by_device ON i.user_id = a.user_id AND i.device_id = a.device_id
			AND i.created_at >= (a.day - %[6]d) * %[1]d AND i.created_at < a.day * %[1]d`,
		oneDay, activityTimes[table], table, markOf(table), condition, followedDays), args...)
}

// newReturns gives, by install's seq, the active days that rows past the marks add.
func (c *changes) newReturns() (map[int64]int64, error) {
	days := map[int64]int64{}
	for table := range activityTimes {
		if err := eachComeback(c.q, table, `user_id = ?`, func(back comeback) error {
			days[back.InstallSeq] |= 1 << back.Day
			return nil
		}, c.accountID); err != nil {
			return nil, err
		}
	}
	return days, nil
}
