// Package reports counts an account's rows. Blocks make that quick, and totals by day outlast the rows.
package reports

import (
	"tapline/storage"
)

// A day is live, built or frozen. A built day has its totals in link_daily, and a change
// to it makes it and all later ones live again. Only a built day can be frozen, which adds its
// totals to day_totals. Its raw rows may then go, so reads take those totals, and a change goes
// straight into them. Writers get all of this from Adding and Changing. An erasure calls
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
	Frozen            Day   `db:"frozen_through"`
	Building          Day   `db:"building_day"`
	Revision          int64 `db:"revision"`
	ReengagementHours int   `db:"reengagement_hours"`

	Totalling    Day `db:"totalling_day"`
	LinksOnly    Day `db:"links_only_through"`    // days that were frozen before day_totals existed
	CohortsSwept Day `db:"cohorts_swept_through"` // never after Frozen
}

// RollupStateOf returns an account's state, in which no day is built before the job's first run.
func RollupStateOf(q storage.Querier, accountID int64) (RollupState, error) {
	return storage.One[RollupState](q, `SELECT ?1 AS user_id, revision, reengagement_hours,
			coalesce(through_day, ?2) AS through_day, coalesce(frozen_through, ?2) AS frozen_through,
			coalesce(building_day, ?2) AS building_day, coalesce(totalling_day, ?2) AS totalling_day,
			coalesce(links_only_through, ?2) AS links_only_through, coalesce(cohorts_swept_through, ?2) AS cohorts_swept_through
		FROM (SELECT 1) LEFT JOIN rollup_state ON user_id = ?1`, accountID, beforeTime)
}

// InvalidateRollups has the day of a time, and all later ones, built again. It leaves frozen days alone.
func InvalidateRollups(tx *storage.Tx, accountID int64, from storage.Time) error {
	state, err := RollupStateOf(tx, accountID)
	if err != nil {
		return err
	}
	return state.invalidate(tx, DayOf(from))
}

func (s RollupState) invalidate(tx *storage.Tx, from Day) error {
	if from > max(s.Through, s.Building) {
		return nil
	}
	_, err := tx.Exec(`UPDATE rollup_state SET through_day = min(through_day, ?), revision = revision + 1 WHERE user_id = ?`,
		max(from-oneDay, s.Frozen), s.AccountID)
	return err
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
	return state.invalidate(tx, min(first, state.Through+oneDay))
}

// IsFrozen reports whether the day of a time may have lost its raw rows.
func IsFrozen(q storage.Querier, accountID int64, at storage.Time) (bool, error) {
	state, err := RollupStateOf(q, accountID)
	return DayOf(at) <= state.Frozen, err
}
