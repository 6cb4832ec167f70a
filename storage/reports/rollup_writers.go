package reports

import (
	"math"

	"tapline/storage"
	"tapline/storage/activity"
)

// Adding runs insert, which only adds rows to a source, and accounts for them.
// A row of a frozen day goes into that day's totals and is deleted, unless it
// is a store transaction, which is kept so that it counts once, or waits for a rate.
func Adding(tx *storage.Tx, source *Source, insert func() error) error {
	last, err := storage.One[int64](tx, `SELECT max(seq) FROM `+source.table)
	if err != nil {
		return err
	}
	if err := insert(); err != nil {
		return err
	}
	return accountForRows(tx, source, last+1, math.MaxInt64, func(state RollupState) error {
		if err := adjustFrozen(tx, state, source, last+1, math.MaxInt64, 1); err != nil {
			return err
		}
		remove := `DELETE FROM ` + source.table + ` NOT INDEXED WHERE seq > ? AND user_id = ? AND ` + source.time + ` < ?`
		switch source {
		case Events:
			remove += ` AND transaction_id IS NULL AND ` + activity.SettledSQL
		case ErasedEvents:
			remove += ` AND NOT is_transaction AND ` + activity.SettledSQL
		}
		_, err := tx.Exec(remove, last, state.AccountID, state.Frozen.end())
		return err
	})
}

// Changing runs change, which updates or deletes one row of a source, and
// accounts for the difference. Retention keeps totals by Freeze, and erasure by
// KeepTotals, so they do not call it.
func Changing(tx *storage.Tx, source *Source, seq int64, change func() error) error {
	count := func(sign int64) error {
		return accountForRows(tx, source, seq, seq, func(state RollupState) error {
			return adjustFrozen(tx, state, source, seq, seq, sign)
		})
	}
	if err := count(-1); err != nil {
		return err
	}
	if err := change(); err != nil {
		return err
	}
	return count(1)
}

// accountForRows invalidates the days of some rows, and calls frozen for each account
// that has any of them on a frozen day.
func accountForRows(tx *storage.Tx, source *Source, firstSeq, lastSeq int64, frozen func(RollupState) error) error {
	type accountDay struct {
		AccountID int64 `db:"user_id"`
		Day       Day   `db:"day"`
	}
	days, err := storage.All[accountDay](tx, `SELECT DISTINCT user_id, `+source.time+` / ?1 * ?1 AS day
		FROM `+source.table+` NOT INDEXED WHERE seq BETWEEN ?2 AND ?3 ORDER BY user_id, day`, oneDay, firstSeq, lastSeq)
	if err != nil {
		return err
	}
	for i, rows := range days {
		state, err := RollupStateOf(tx, rows.AccountID)
		switch {
		case err != nil:
		case rows.Day > state.Frozen:
			err = state.invalidate(tx, rows.Day)
		case i == 0 || days[i-1].AccountID != rows.AccountID:
			err = frozen(state)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// adjustFrozen adds the rows of frozen days to their totals, or takes them away.
func adjustFrozen(tx *storage.Tx, state RollupState, source *Source, firstSeq, lastSeq, sign int64) error {
	frozen := seqRange{0, state.Frozen.end(), firstSeq, lastSeq}
	days, err := storage.All[Day](tx, `SELECT DISTINCT `+source.time+` / ?1 * ?1 FROM `+source.table+` NOT INDEXED
		WHERE seq BETWEEN ?2 AND ?3 AND user_id = ?4 AND `+source.time+` < ?5 ORDER BY 1`,
		oneDay, firstSeq, lastSeq, state.AccountID, state.Frozen.end())
	if err != nil {
		return err
	}
	rows, err := state.countDayTotals(tx, days, sourcesOf(source.table), frozen)
	if err != nil {
		return err
	}
	var detailed []dayTotal
	for _, row := range rows {
		if err := row.linkRow().addToStored(tx, sign); err != nil {
			return err
		}
		if counted := row.Lasting; row.Day > state.LinksOnly {
			row.Lasting = Lasting{}
			row.add(counted, sign)
			detailed = append(detailed, row)
		}
	}
	return storage.InsertAll(tx, dayTotals.table, detailed)
}
