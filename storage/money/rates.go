package money

import (
	"strings"

	"github.com/shopspring/decimal"

	"tapline/storage"
)

// Euro is what every rate is quoted against.
const Euro = "EUR"

// Currencies are those that an account can report in: the ones that the ECB publishes.
var Currencies = strings.Fields(`AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF IDR ILS INR ISK
	JPY KRW MXN MYR NOK NZD PHP PLN RON SEK SGD THB TRY USD ZAR`)

// Rate is what one euro bought on a day.
type Rate struct {
	Currency string       `db:"currency"`
	Date     storage.Time `db:"date"`
	Rate     string       `db:"rate"` // a decimal above zero
}

// AddRates stores rates of days that have none.
func AddRates(tx *storage.Tx, rates []Rate) error { return storage.InsertAll(tx, "fx_rates", rates) }

// RateDates returns the days that have rates, oldest first.
func RateDates(q storage.Querier) ([]storage.Time, error) {
	return storage.All[storage.Time](q, `SELECT date FROM fx_rates WHERE currency = ? ORDER BY date`, Euro)
}

// KnownCurrencies returns the currencies that have a rate.
func KnownCurrencies(q storage.Querier) ([]string, error) {
	// One seek for each, where DISTINCT would read every day's rates.
	return storage.All[string](q, `WITH RECURSIVE known(currency) AS (SELECT min(currency) FROM fx_rates
			UNION ALL SELECT (SELECT min(currency) FROM fx_rates WHERE currency > known.currency) FROM known WHERE currency IS NOT NULL)
		SELECT currency FROM known WHERE currency IS NOT NULL`)
}

// Convert uses each currency's last rate up to a time, else its first after it.
// It returns nil if either has no rate at all.
func Convert(q storage.Querier, amount Amount, from, to string, at storage.Time) (*Amount, error) {
	if from == to {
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
	return `coalesce(` + rates + ` AND fx.date <= ` + at + ` ORDER BY fx.date DESC LIMIT 1), ` + rates + ` ORDER BY fx.date LIMIT 1))`
}

// AccountCurrencySQL is the currency of the account with an id.
func AccountCurrencySQL(accountID string) string {
	return `(SELECT users.currency FROM users WHERE users.id = ` + accountID + `)`
}
