package reports

import (
	"errors"
	"hash/maphash"
	"slices"

	"tapline/storage"
)

// A day is built in three moves, so that counting never holds up the writer:
// BeginRollup picks it, CountRollup reads it from a view, and each Write stores a chunk.

// ErrOutdated means that a raw row changed after it was counted. Begin again.
var ErrOutdated = errors.New("the day changed while it was being built")

// BeginRollup passes over empty days, and returns the state with Building at the next
// day to count. If every day before today is built, more is false.
func BeginRollup(tx *storage.Tx, accountID int64, reengagementHours int) (state RollupState, more bool, err error) {
	stored, err := RollupStateOf(tx, accountID)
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
	if state != stored {
		_, err = tx.Exec(`INSERT INTO rollup_state (user_id, through_day, building_day, revision, reengagement_hours)
			VALUES (?1, ?2, ?3, ?4, ?5)
			ON CONFLICT DO UPDATE SET through_day = ?2, building_day = ?3, revision = ?4, reengagement_hours = ?5`,
			accountID, state.Through, state.Building, state.Revision, state.ReengagementHours)
	}
	return state, more, err
}

// firstDayInUse returns the first day from a time on that has a raw row or a
// stored total, and at the latest today.
func firstDayInUse(q storage.Querier, accountID, from int64, today Day) (Day, error) {
	query := `SELECT min(at) FROM (SELECT ?3 AS at`
	for _, source := range append(slices.Clone(rawSources), linkDaily) {
		if source.counted == "" {
			query += ` UNION ALL SELECT min(` + source.time + `) FROM ` + source.table + ` WHERE user_id = ?1 AND ` + source.time + ` >= ?2`
		}
	}
	first, err := storage.One[storage.Time](q, query+`)`, accountID, from, today)
	return DayOf(first), err
}

// Rollup is what must be written for a day's totals to equal its raw rows.
type Rollup struct {
	state   RollupState
	changes []change
	from    uint64 // the links from this hash on are still to be compared
	seed    maphash.Seed
	room    int // in bytes, for one round's totals
}

// Apps can make links, so a day can have millions of totals.
const roomForTotals = 32 << 20

// CountRollup adds up the day that BeginRollup picked, or its first part. Pass a view.
func CountRollup(q storage.Querier, state RollupState) (*Rollup, error) {
	b := newRollup(state, roomForTotals)
	if err := b.CountMore(q); err != nil {
		return b, err
	}
	return b, nil
}

func newRollup(state RollupState, room int) *Rollup {
	return &Rollup{state: state, seed: maphash.MakeSeed(), room: room}
}

// NeedsCount reports whether Write has to wait for CountMore.
func (b *Rollup) NeedsCount() bool { return len(b.changes) == 0 && b.from < allHashes }

// CountMore goes on with a day that is too large for memory. Pass a view.
func (b *Rollup) CountMore(q storage.Querier) error {
	c := comparison{seed: b.seed, room: b.room, from: b.from, to: allHashes, cells: map[linkKey]cell{}}
	err := c.fill(q, b.state)
	b.changes, b.from = c.changes(), c.to
	return err
}

// Write stores the next chunk of rows, and with the last marks the day as built.
// After an error the build is of no more use.
func (b *Rollup) Write(tx *storage.Tx, rows int) (done bool, err error) {
	state, err := RollupStateOf(tx, b.state.AccountID)
	if err != nil {
		return false, err
	}
	if state.Revision != b.state.Revision || state.Building != b.state.Building || state.Through != b.state.Through {
		return false, ErrOutdated
	}
	chunk := b.changes[:min(rows, len(b.changes))]
	b.changes = b.changes[len(chunk):]
	if err := writeChanges(tx, chunk); err != nil {
		return false, err
	}
	if len(b.changes) > 0 || b.from < allHashes {
		return false, nil
	}
	_, err = tx.Exec(`UPDATE rollup_state SET through_day = building_day WHERE user_id = ?`, state.AccountID)
	return err == nil, err
}

// FurthestBehind returns the id of every account, those with the fewest days built first.
func FurthestBehind(q storage.Querier) ([]int64, error) {
	return storage.All[int64](q, `SELECT u.id FROM users u LEFT JOIN rollup_state s ON s.user_id = u.id ORDER BY s.through_day, u.id`)
}
