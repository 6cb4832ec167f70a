// Package reports holds the queries that reports make, and the rollups: totals
// by day, with which reports need few raw rows and outlive them.
package reports

import (
	"tapline/storage"
)

// A day is live, built or frozen. Reads count a live day from raw rows. A change
// to a built day makes it and all later ones live again, until the job rebuilds
// them. A frozen day's raw rows may be gone, so a change goes straight into its
// totals. Writers get all of this from Adding and Changing. An erasure calls
// KeepTotals instead, and changes no day.

// Day is the Unix milliseconds of a UTC midnight.
type Day int64

const (
	oneQuarter = 15 * 60 * 1000
	oneHour    = 4 * oneQuarter
	oneDay     = 24 * oneHour

	// beforeTime is earlier than any row.
	beforeTime Day = -oneDay
)

// DayOf returns the UTC day of a time.
func DayOf(t storage.Time) Day { return Day(floor(int64(t), oneDay)) }

func (d Day) end() int64 { return int64(d) + oneDay }

func floor(n, step int64) int64 { return n - (n%step+step)%step }

// RollupState is how far an account's rollups are.
type RollupState struct {
	AccountID         int64 `db:"user_id"`
	Through           Day   `db:"through_day"`
	ClicksThrough     Day   `db:"clicks_through"` // never before Through
	Frozen            Day   `db:"frozen_through"`
	Building          Day   `db:"building_day"`
	Revision          int64 `db:"revision"`
	ReengagementHours int   `db:"reengagement_hours"`
}

// RollupStateOf returns an account's state, in which no day is built before the job's first run.
func RollupStateOf(q storage.Querier, accountID int64) (RollupState, error) {
	state, err := storage.Optional(storage.One[RollupState](q, `SELECT user_id, through_day, coalesce(frozen_through, ?2) AS frozen_through,
		max(through_day, coalesce(clicks_through, ?2)) AS clicks_through,
		building_day, revision, reengagement_hours FROM rollup_state WHERE user_id = ?1`, accountID, beforeTime))
	if state == nil {
		return RollupState{
			AccountID:     accountID,
			Through:       beforeTime,
			ClicksThrough: beforeTime,
			Frozen:        beforeTime,
			Building:      beforeTime,
		}, err
	}
	return *state, nil
}

// InvalidateRollups has the day of a time, and all later ones, counted from raw rows
// again. It leaves frozen days alone.
func InvalidateRollups(tx *storage.Tx, accountID int64, from storage.Time) error {
	return invalidateAccount(tx, accountID, from, true)
}

// InvalidateExceptClicks is InvalidateRollups for a change that touches no click.
func InvalidateExceptClicks(tx *storage.Tx, accountID int64, from storage.Time) error {
	return invalidateAccount(tx, accountID, from, false)
}

func invalidateAccount(tx *storage.Tx, accountID int64, from storage.Time, clicksToo bool) error {
	state, err := RollupStateOf(tx, accountID)
	if err != nil {
		return err
	}
	return state.invalidate(tx, DayOf(from), clicksToo)
}

// invalidate keeps the counts of clicks in use unless a click changed, since
// they would be the slowest to take from raw rows.
func (s RollupState) invalidate(tx *storage.Tx, from Day, clicksToo bool) error {
	if from > max(s.ClicksThrough, s.Building) {
		return nil
	}
	last := max(from-oneDay, s.Frozen)
	if clicksToo {
		s.ClicksThrough = min(s.ClicksThrough, last)
	}
	_, err := tx.Exec(`UPDATE rollup_state
		SET through_day = min(through_day, ?), clicks_through = ?, revision = revision + 1 WHERE user_id = ?`,
		last, s.ClicksThrough, s.AccountID)
	return err
}

// Freeze ends the rebuilding of every day up to the cutoff's, if the rollups
// hold them. Only after it returns true may raw rows of those days be deleted.
func Freeze(tx *storage.Tx, accountID int64, cutoff storage.Time) (bool, error) {
	state, err := RollupStateOf(tx, accountID)
	day := DayOf(cutoff)
	if err == nil && state.Frozen < day && day <= state.Through {
		_, err = tx.Exec(`UPDATE rollup_state SET frozen_through = ? WHERE user_id = ?`, day, accountID)
	}
	return err == nil && day <= state.Through, err
}

// ForgetLink removes the totals of a link that is deleted permanently. Call it
// when the link goes, and again when its history has gone.
func ForgetLink(tx *storage.Tx, accountID, linkSeq int64) error {
	state, err := RollupStateOf(tx, accountID)
	if err != nil {
		return err
	}
	// With no row yet, it can still be in the day that is being built.
	first, err := storage.One[Day](tx, `SELECT coalesce(min(day), ?4) FROM link_daily WHERE user_id = ?1 AND link_seq = ?2 AND day > ?3`,
		accountID, linkSeq, state.Frozen, state.Through+oneDay)
	if err != nil {
		return err
	}
	if _, err := tx.Exec(`DELETE FROM link_daily WHERE user_id = ? AND link_seq = ?`, accountID, linkSeq); err != nil {
		return err
	}
	return state.invalidate(tx, min(first, state.Through+oneDay), true)
}

// IsFrozen reports whether the day of a time may have lost its raw rows.
func IsFrozen(q storage.Querier, accountID int64, at storage.Time) (bool, error) {
	state, err := RollupStateOf(q, accountID)
	return DayOf(at) <= state.Frozen, err
}
