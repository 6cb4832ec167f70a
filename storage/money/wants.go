package money

import (
	"fmt"

	"tapline/storage"
)

// An amount that lacks its rate leaves a want, which is what has the primary download rates.
// It lacks one if its currency has none at all, or if its day is a gap: there are later rates,
// but none of the days just before it. So an old transaction waits for the rate of its own time.

// AnyDay is the day of a want whose currency has no rate at all.
const AnyDay = -1

const oneDay = 24 * 60 * 60 * 1000

// Want is a rate that some account waits for.
type Want struct {
	Currency string       `db:"currency"`
	Day      storage.Time `db:"day"`
	Since    storage.Time `db:"since"`
	IsMet    bool         `db:"is_met"`
}

// lackSQL is the day to want for a currency at a midnight, or NULL if a rate is there.
func lackSQL(currency, day string) string {
	has := `EXISTS (SELECT 1 FROM fx_rates fx WHERE fx.currency = ` + currency
	return fmt.Sprintf(`CASE WHEN %[1]s = '%[4]s' OR %[3]s AND fx.date BETWEEN %[2]s - %[5]d AND %[2]s) THEN NULL
		WHEN %[2]s != %[6]d AND %[3]s AND fx.date > %[2]s) THEN %[2]s WHEN NOT %[3]s) THEN %[6]d END`,
		currency, day, has, Euro, LongestPause.Milliseconds(), AnyDay)
}

var lack = `SELECT day FROM (SELECT ` + lackSQL("?1", "?2") + ` AS day) WHERE day IS NOT NULL`

// Await reports whether an account must wait for a currency's rate at a time, and if so leaves a want.
// A code that is no currency has to wait too, but is never asked for.
func Await(tx *storage.Tx, accountID int64, currency string, at storage.Time) (bool, error) {
	if currency == Euro {
		return false, nil
	}
	day, err := storage.Optional(storage.One[int64](tx, lack, currency, int64(at)/oneDay*oneDay))
	if day == nil {
		return false, err
	}
	if *day == AnyDay && !IsCurrency(currency) {
		return true, nil
	}
	isOpen, err := storage.Optional(storage.One[bool](tx, `SELECT given_up_at IS NULL FROM wanted_rates
		WHERE user_id = ? AND currency = ? AND day = ?`, accountID, currency, *day))
	if err != nil {
		return false, err
	}
	if isOpen != nil {
		return *isOpen, nil
	}
	_, err = tx.Exec(`INSERT INTO wanted_rates (user_id, currency, day, created_at) VALUES (?, ?, ?, ?)`,
		accountID, currency, *day, tx.Now())
	return true, err
}

// AwaitsDaySQL is whether an account waits for the rate of a time's day, in one of a list of currencies.
func AwaitsDaySQL(accountID, currencies, at string) string {
	return fmt.Sprintf(`EXISTS (SELECT 1 FROM wanted_rates w WHERE w.user_id = %s AND w.currency IN (%s)
		AND w.day = %s / %[4]d * %[4]d AND w.given_up_at IS NULL)`, accountID, currencies, at, oneDay)
}

// Wants returns what is waited for, oldest day first.
func Wants(q storage.Querier) ([]Want, error) {
	return storage.All[Want](q, `SELECT currency, day, min(created_at) AS since,
			(`+lackSQL("w.currency", "w.day")+`) IS NULL AS is_met
		FROM wanted_rates w WHERE given_up_at IS NULL GROUP BY day, currency ORDER BY day, currency`)
}

// WantedBy returns the days of an account's wants in some currencies.
func WantedBy(q storage.Querier, accountID int64, currencies []string) ([]storage.Time, error) {
	return storage.All[storage.Time](q, `SELECT day FROM wanted_rates
		WHERE user_id = ? AND currency IN (SELECT value FROM json_each(?)) AND given_up_at IS NULL`,
		accountID, storage.List(currencies))
}

// End ends the wait of up to limit accounts, and returns them. If the want is not met, their
// amounts of that day take another day's rate from now on.
func (w Want) End(tx *storage.Tx, limit int) (accountIDs []int64, err error) {
	const same = ` WHERE day = ?1 AND currency = ?2 AND given_up_at IS NULL`
	const listed = same + ` AND user_id IN (SELECT value FROM json_each(?3))`
	accountIDs, err = storage.All[int64](tx, `SELECT user_id FROM wanted_rates`+same+` LIMIT ?3`, w.Day, w.Currency, limit)
	if err != nil {
		return nil, err
	}
	if w.IsMet {
		_, err = tx.Exec(`DELETE FROM wanted_rates`+listed, w.Day, w.Currency, storage.List(accountIDs))
	} else {
		_, err = tx.Exec(`UPDATE wanted_rates SET given_up_at = ?4`+listed, w.Day, w.Currency, storage.List(accountIDs), tx.Now())
	}
	return accountIDs, err
}
