package rollups

import (
	"errors"

	"tapline/storage"
	"tapline/storage/fx"
	"tapline/storage/money"
)

// ErrNoRate means that frozen revenue cannot be converted yet.
var ErrNoRate = errors.New("there is no exchange rate")

// ConvertFrozen puts the revenue of an account's frozen days in another
// currency, at each day's rates.
func ConvertFrozen(tx *storage.Tx, accountID int64, from, to string) error {
	rows, err := storage.All[linkRow](tx, `SELECT * FROM link_daily WHERE user_id = ?1 AND (revenue OR reopen_revenue)
		AND day <= (SELECT frozen_through FROM rollup_state WHERE user_id = ?1)`, accountID)
	if err != nil {
		return err
	}
	for _, row := range rows {
		var converted []any
		for _, amount := range []money.Amount{row.Revenue, row.ReopenRevenue} {
			exchanged, err := fx.Convert(tx, amount, from, to, storage.Time(row.Day))
			if err != nil {
				return err
			} else if exchanged == nil {
				return ErrNoRate
			}
			converted = append(converted, *exchanged)
		}
		if _, err := tx.Exec(`UPDATE link_daily SET revenue = ?, reopen_revenue = ? WHERE `+linkRowKey, append(converted, row.key()...)...); err != nil {
			return err
		}
	}
	return nil
}
