package activity

import "tapline/storage/money"

// The SQL here reads a row of events or erased_events, under an alias.

// BaseAmountSQL is an event's amount in its account's currency, even while a
// change of that has not reached its row. A sandbox purchase stays zero.
func BaseAmountSQL(event, accountID string) string {
	currency := money.AccountCurrencySQL(accountID)
	converted := money.ConvertSQL(event+`.revenue`, event+`.currency`, currency, event+`.created_at`)
	return `iif(` + event + `.base_currency != ` + currency + ` AND ` + event + `.revenue_base != 0, ` +
		converted + `, ` + event + `.revenue_base)`
}

// NetRevenueSQL is what an event adds to net revenue, in its account's currency.
// A purchase adds its amount, a refund takes it off, and nothing else counts.
// An amount that waits for a rate gives NULL.
func NetRevenueSQL(event, accountID string) string {
	return BaseAmountSQL(event, accountID) + ` * CASE ` + event + `.transaction_type
		WHEN '` + string(Purchase) + `' THEN 1 WHEN '` + string(Refund) + `' THEN -1 ELSE 0 END`
}

// AppRevenueSQL is the condition for the events that make up an install's lifetime value.
func AppRevenueSQL(event string) string {
	return `(` + event + `.type = '` + string(Conversion) + `' AND ` + event + `.source IS NOT 'web')`
}
