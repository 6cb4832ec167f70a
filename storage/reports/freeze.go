package reports

import (
	"context"
	"errors"
	"slices"

	"tapline/storage"
)

const totalsPerSlice = 500

// Freeze stores the totals of each day up to the cutoff's, and ends the rebuilding of it.
// It stops at a day that is not built, or that changes meanwhile.
func Freeze(ctx context.Context, store Store, accountID int64, cutoff storage.Time) error {
	for {
		var state RollupState
		var ready bool
		err := store.Update(ctx, func(tx *storage.Tx) (err error) {
			state, ready, err = beginFreezing(tx, accountID, DayOf(cutoff))
			return err
		})
		if err == nil && ready && state.Totalling <= state.Frozen {
			return nil
		} else if err == nil && ready {
			err = state.freezeDay(ctx, store)
		}
		if errors.Is(err, ErrOutdated) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// beginFreezing passes over empty days, and sets Totalling to the next day to count, if one is left.
// It is not ready until it has deleted what an interrupted count left behind.
func beginFreezing(tx *storage.Tx, accountID int64, last Day) (state RollupState, ready bool, err error) {
	if state, err = RollupStateOf(tx, accountID); err != nil {
		return state, false, err
	}
	left, err := tx.Exec(`DELETE FROM day_totals WHERE seq IN (
		SELECT seq FROM day_totals WHERE user_id = ? AND day >= ? ORDER BY day, seq LIMIT ?)`, accountID, state.Frozen.end(), totalsPerSlice)
	if err != nil || left.Changed == totalsPerSlice {
		return state, false, err
	}
	if state.Totalling = state.Frozen; min(last, state.Through) <= state.Frozen {
		return state, true, nil
	}
	last = min(last, state.Through)
	next, err := firstDayInUse(tx, accountID, state.Frozen.end(), last+oneDay)
	if err != nil {
		return state, false, err
	}
	if next > last {
		state.Frozen, state.Totalling = last, last
		return state, true, state.markFrozen(tx)
	}
	state.Totalling = next
	_, err = tx.Exec(`UPDATE rollup_state SET totalling_day = ? WHERE user_id = ?`, next, accountID)
	return state, true, err
}

func (s RollupState) markFrozen(tx *storage.Tx) error {
	_, err := tx.Exec(`UPDATE rollup_state SET totalling_day = ?1, frozen_through = ?1 WHERE user_id = ?2`, s.Totalling, s.AccountID)
	return err
}

// freezeDay writes totals as it counts them. No read takes them until the day is frozen.
func (s RollupState) freezeDay(ctx context.Context, store Store) error {
	unchanged := func(write func(*storage.Tx) error) error {
		return store.Update(ctx, func(tx *storage.Tx) error {
			if now, err := RollupStateOf(tx, s.AccountID); err != nil {
				return err
			} else if now.Totalling != s.Totalling || now.Frozen != s.Frozen {
				return ErrOutdated
			}
			return write(tx)
		})
	}
	var slice Day
	err := store.View(ctx, func(q storage.Querier) error {
		return s.countDay(q, s.Totalling, totalled, lasting, func(totals []dayTotal) error {
			for some := range slices.Chunk(totals, totalsPerSlice) {
				for i := range some {
					some[i].Day += slice % oneQuarter
				}
				if err := unchanged(func(tx *storage.Tx) error { return storage.InsertAll(tx, dayTotals.table, some) }); err != nil {
					return err
				}
				slice++
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	return unchanged(s.markFrozen)
}

// AbandonFreezing has a day that is on its way into day_totals counted afresh, since it may have been read with a name that is now erased.
func AbandonFreezing(tx *storage.Tx, accountID int64) error {
	_, err := tx.Exec(`UPDATE rollup_state SET totalling_day = NULL WHERE user_id = ? AND totalling_day IS NOT frozen_through`, accountID)
	return err
}
