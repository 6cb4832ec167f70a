package money

import (
	"encoding/json"
	"time"

	"github.com/shopspring/decimal"

	"tapline/storage"
)

// Euro is what every rate is quoted against. It needs no row, and has one for each of the ECB's days.
const Euro = "EUR"

// LongestPause is the most that lies between two of the ECB's days, over Easter or Christmas.
const LongestPause = 5 * 24 * time.Hour

// Rate is what one euro bought on a day.
type Rate struct {
	Currency string       `db:"currency"`
	Date     storage.Time `db:"date"`
	Rate     string       `db:"rate"` // a decimal above zero
}

// AddRates stores whole days of the ECB's rates, the newest first. The first ever
// replace all that the second source gave for their currencies in the meantime.
func AddRates(tx *storage.Tx, rates []Rate) error {
	before, err := QuotedByECB(tx)
	if err != nil {
		return err
	}
	if err := insertRates(tx, "REPLACE", "NULL", rates); err != nil || len(before) > 0 {
		return err
	}
	_, err = tx.Exec(`DELETE FROM fx_rates WHERE is_second_source AND currency IN (` + quotedByECB + `)`)
	return err
}

// AddSecondRates stores rates of the second source, where a day has none.
func AddSecondRates(tx *storage.Tx, rates []Rate) error { return insertRates(tx, "IGNORE", "1", rates) }

func insertRates(tx *storage.Tx, onConflict, isSecond string, rates []Rate) error {
	rows := make([][3]any, len(rates))
	for i, rate := range rates {
		rows[i] = [3]any{rate.Currency, int64(rate.Date), rate.Rate}
	}
	list, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	_, err = tx.Exec(`INSERT OR `+onConflict+` INTO fx_rates (currency, date, rate, is_second_source)
		SELECT value ->> 0, value ->> 1, value ->> 2, `+isSecond+` FROM json_each(?)`, string(list))
	return err
}

// RateDates returns the days that have the ECB's rates, oldest first.
func RateDates(q storage.Querier) ([]storage.Time, error) {
	return storage.All[storage.Time](q, `SELECT date FROM fx_rates WHERE currency = ? ORDER BY date`, Euro)
}

// One seek for each currency, where DISTINCT would read every day's rates.
const withKnown = `WITH RECURSIVE known(currency) AS (SELECT min(currency) FROM fx_rates UNION ALL
	SELECT (SELECT min(currency) FROM fx_rates WHERE currency > known.currency) FROM known WHERE currency IS NOT NULL) `

const quotedByECB = withKnown + `SELECT fx.currency FROM known CROSS JOIN fx_rates fx ON fx.currency = known.currency
	WHERE fx.date = (SELECT max(date) FROM fx_rates WHERE currency = '` + Euro + `') AND fx.is_second_source IS NULL`

// KnownCurrencies returns the currencies that have a rate.
func KnownCurrencies(q storage.Querier) ([]string, error) {
	return storage.All[string](q, withKnown+`SELECT currency FROM known WHERE currency IS NOT NULL UNION SELECT ?`, Euro)
}

// QuotedByECB returns the currencies of the ECB's latest stored day.
func QuotedByECB(q storage.Querier) ([]string, error) { return storage.All[string](q, quotedByECB) }

// Convert uses each currency's last rate up to a time, else its first after it.
// It returns nil if either has no rate at all.
func Convert(q storage.Querier, amount Amount, from, to string, at storage.Time) (*Amount, error) {
	if from == to || amount == 0 {
		return &amount, nil
	}
	var perEuro [2]decimal.Decimal
	for i, currency := range []string{from, to} {
		rate, err := storage.One[storage.Text](q, `SELECT `+rateSQL("?1", "?2"), currency, at)
		if err != nil || rate == "" {
			return nil, err
		}
		if perEuro[i], err = decimal.NewFromString(string(rate)); err != nil {
			return nil, err
		}
	}
	return new(amount.Scale(perEuro[1], perEuro[0])), nil
}

// ConvertSQL is Convert as an SQL expression, for reads that meet amounts which
// have yet to be converted. It uses floats, so it can be a millionth off.
func ConvertSQL(amount, from, to, at string) string {
	return `iif(` + from + ` = ` + to + `, ` + amount + `, CAST(round(` + amount +
		` * CAST(` + rateSQL(to, at) + ` AS REAL) / CAST(` + rateSQL(from, at) + ` AS REAL)) AS INTEGER))`
}

func rateSQL(currency, at string) string {
	rates := `(SELECT fx.rate FROM fx_rates fx WHERE fx.currency = ` + currency
	return `iif(` + currency + ` = '` + Euro + `', '1', coalesce(` +
		rates + ` AND fx.date <= ` + at + ` ORDER BY fx.date DESC LIMIT 1), ` + rates + ` ORDER BY fx.date LIMIT 1)))`
}

// AccountCurrencySQL is the currency of the account with an id.
func AccountCurrencySQL(accountID string) string {
	return `(SELECT users.currency FROM users WHERE users.id = ` + accountID + `)`
}
