package rollups

import (
	"errors"
	"maps"
	"slices"

	"tapline/storage"
)

// A day is built in three moves, so that counting never holds up the writer:
// Begin picks it, Count reads it from a view, and each Write stores a chunk.
// Until its last chunk, reads take at most its clicks, if those were right before.

// ErrOutdated means that a raw row changed after it was counted. Begin again.
var ErrOutdated = errors.New("the day changed while it was being built")

// Begin passes over empty days, and returns the state with Building at the next
// day to count. If every day before today is built, more is false.
func Begin(tx *storage.Tx, accountID int64, reengagementHours int) (state State, more bool, err error) {
	stored, err := StateOf(tx, accountID)
	if err != nil {
		return stored, false, err
	}
	if state = stored; state.ReengagementHours != reengagementHours {
		state.Through, state.ReengagementHours = state.Frozen, reengagementHours
		state.Revision++
	}
	today := DayOf(tx.Now())
	next, err := firstDayInUse(tx, accountID, state.Through.end(), today)
	if err != nil {
		return state, false, err
	}
	if state.Through, more = max(state.Through, next-oneDay), next < today; more {
		state.Building = next
	}
	if state.ClicksThrough = max(state.ClicksThrough, state.Through); state != stored {
		_, err = tx.Exec(`INSERT INTO rollup_state (user_id, through_day, building_day, revision, reengagement_hours, clicks_through)
			VALUES (?1, ?2, ?3, ?4, ?5, ?6)
			ON CONFLICT DO UPDATE SET through_day = ?2, building_day = ?3, revision = ?4, reengagement_hours = ?5, clicks_through = ?6`,
			accountID, state.Through, state.Building, state.Revision, state.ReengagementHours, state.ClicksThrough)
	}
	return state, more, err
}

// firstDayInUse returns the first day from a time on that has a raw row or a
// stored total, and at the latest today.
func firstDayInUse(q storage.Querier, accountID, from int64, today Day) (Day, error) {
	query := `SELECT min(at) FROM (SELECT ?3 AS at UNION ALL SELECT (
		SELECT min(starts_at) FROM breakdowns WHERE user_id = ?1 AND dimension = d.value AND starts_at >= ?2) FROM json_each(?4) d`
	for _, source := range append(slices.Clone(rawSources), linkDaily) {
		query += ` UNION ALL SELECT min(` + source.time + `) FROM ` + source.table + ` WHERE user_id = ?1 AND ` + source.time + ` >= ?2`
	}
	first, err := storage.One[storage.Time](q, query+`)`, accountID, from, today, storage.List(brokenDown))
	return DayOf(first), err
}

// Build is what must be written for a day's totals to equal its raw rows.
type Build struct {
	state      State
	links      difference[linkRow]
	breakdowns difference[breakdownRow]
}

// Count adds up the day that Begin picked. Pass a view.
func Count(q storage.Querier, state State) (*Build, error) {
	day := state.scan(int64(state.Building), state.Building.end())
	links, err := countLinks(q, day, rawSources...)
	if err != nil {
		return nil, err
	}
	breakdowns, err := countBreakdowns(q, day)
	if err != nil {
		return nil, err
	}
	storedLinks, err := storage.All[linkRow](q, `SELECT * FROM link_daily INDEXED BY link_daily_by_day WHERE user_id = ? AND day = ?`,
		state.AccountID, state.Building)
	if err != nil {
		return nil, err
	}
	storedBreakdowns, err := storage.All[breakdownRow](q, `SELECT * FROM breakdowns
		WHERE user_id = ? AND dimension IN (SELECT value FROM json_each(?)) AND starts_at >= ? AND starts_at < ?`,
		state.AccountID, storage.List(brokenDown), day.from, day.to)
	return &Build{state, compare(storedLinks, links), compare(storedBreakdowns, breakdowns)}, err
}

// Write stores the next chunk of rows, and with the last marks the day as built.
// After an error the build is of no more use.
func (b *Build) Write(tx *storage.Tx, rows int) (done bool, err error) {
	state, err := StateOf(tx, b.state.AccountID)
	if err != nil {
		return false, err
	}
	if state.Frozen = b.state.Frozen; state != b.state { // a sweep may freeze earlier days meanwhile
		return false, ErrOutdated
	}
	if err := b.links.write(tx, "link_daily", linkRowKey, &rows); err != nil {
		return false, err
	}
	if err := b.breakdowns.write(tx, "breakdowns", breakdownRowKey, &rows); err != nil || rows == 0 {
		return false, err
	}
	_, err = tx.Exec(`UPDATE rollup_state SET through_day = building_day, clicks_through = ? WHERE user_id = ?`,
		max(state.ClicksThrough, state.Building), state.AccountID)
	return err == nil, err
}

type storedRow interface {
	comparable
	key() []any
}

// difference keeps a rebuild out of the log, where little has changed. A row is
// replaced within one chunk, so that its clicks are never missing.
type difference[T storedRow] struct{ gone, changed, added []T }

func compare[T storedRow](stored, counted []T) (d difference[T]) {
	left := make(map[[4]any]T, len(stored))
	for _, row := range stored {
		left[[4]any(row.key())] = row
	}
	for _, row := range counted {
		key := [4]any(row.key())
		if before, ok := left[key]; !ok {
			d.added = append(d.added, row)
		} else if delete(left, key); before != row {
			d.changed = append(d.changed, row)
		}
	}
	d.gone = slices.Collect(maps.Values(left))
	return d
}

// write takes what it writes off the budget.
func (d *difference[T]) write(tx *storage.Tx, table, key string, budget *int) error {
	take := func(rows *[]T) (taken []T) {
		n := min(*budget, len(*rows))
		taken, *rows, *budget = (*rows)[:n], (*rows)[n:], *budget-n
		return taken
	}
	gone, changed, added := take(&d.gone), take(&d.changed), take(&d.added)
	for _, row := range slices.Concat(gone, changed) {
		if _, err := tx.Exec(`DELETE FROM `+table+` WHERE `+key, row.key()...); err != nil {
			return err
		}
	}
	return storage.InsertAll(tx, table, slices.Concat(changed, added))
}

// PruneFrozen deletes up to limit of the breakdowns of an account's frozen
// days, and returns how many went.
func PruneFrozen(tx *storage.Tx, accountID int64, limit int) (int64, error) {
	state, err := StateOf(tx, accountID)
	if err != nil {
		return 0, err
	}
	rows, err := storage.All[breakdownRow](tx, `SELECT * FROM breakdowns
		WHERE user_id = ? AND dimension IN (SELECT value FROM json_each(?)) AND starts_at < ? LIMIT ?`,
		accountID, storage.List(brokenDown), state.Frozen.end(), limit)
	if err != nil {
		return 0, err
	}
	return int64(len(rows)), (&difference[breakdownRow]{gone: rows}).write(tx, "breakdowns", breakdownRowKey, &limit)
}

// FurthestBehind returns the id of every account, those with the fewest days built first.
func FurthestBehind(q storage.Querier) ([]int64, error) {
	return storage.All[int64](q, `SELECT u.id FROM users u LEFT JOIN rollup_state s ON s.user_id = u.id ORDER BY s.through_day, u.id`)
}
