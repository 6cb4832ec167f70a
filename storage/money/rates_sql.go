package money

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
