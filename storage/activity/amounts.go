package activity

import (
	"tapline/storage"
	"tapline/storage/money"
)

// LiveOrErased is a row of events or of erased_events.
type LiveOrErased struct {
	_ struct{} `skip:"times is_transaction tap open_tap installed_at install_matched install_os install_tap payer install_app_id"`
	_ struct{} `skip:"install_app_version install_match_source install_matched_link_seq install_ad_campaign_seq install_country"`
	Event
}

// Unconverted returns up to limit events, of that table or of erased_events, whose amount is not in the
// account's currency: those converted into another, and those never converted
// whose own currency is listed and whose day's rate is not being looked for.
func Unconverted(
	q storage.Querier, table string, accountID int64, currency string, convertible []string, limit int,
) ([]Event, error) {
	amounts := `SELECT * FROM ` + table + ` INDEXED BY ` + table + `_by_base_currency WHERE user_id = ?1 AND revenue IS NOT NULL AND `
	var found []Event
	err := storage.Each(q, func(row LiveOrErased) error {
		found = append(found, row.Event)
		return nil
	}, amounts+`base_currency < ?2 UNION ALL `+amounts+`base_currency > ?2 UNION ALL `+
		amounts+`base_currency IS NULL AND currency IN (SELECT value FROM json_each(?3))
		AND NOT `+money.AwaitsDaySQL("?1", table+".currency, ?2", table+".created_at")+` LIMIT ?4`,
		accountID, currency, storage.List(convertible), limit)
	return found, err
}

// CountUnconverted returns how many amounts wait for a rate.
func CountUnconverted(q storage.Querier, accountID int64) (int64, error) {
	return storage.One[int64](q, `SELECT count(*) FROM events
		WHERE user_id = ? AND revenue IS NOT NULL AND base_currency IS NULL`, accountID)
}

// WaitingCurrencies returns the real currencies in which an account has amounts that wait for a rate.
func WaitingCurrencies(q storage.Querier, accountID int64) ([]string, error) {
	waitsIn := func(table string) string {
		return `EXISTS (SELECT 1 FROM ` + table + ` INDEXED BY ` + table + `_by_base_currency
			WHERE user_id = ?1 AND revenue IS NOT NULL AND base_currency IS NULL AND currency = code.value)`
	}
	return storage.All[string](q, `SELECT value FROM json_each(?2) code WHERE `+waitsIn("events")+` OR `+waitsIn("erased_events"),
		accountID, storage.List(money.Currencies))
}

// NotInCurrencySQL selects an account's rows of events or erased_events whose amount is not
// stored in its currency. With none, it costs three seeks.
func NotInCurrencySQL(table, accountID string) string {
	currency := money.AccountCurrencySQL(accountID)
	amounts := `SELECT * FROM ` + table + ` INDEXED BY ` + table + `_by_base_currency
		WHERE user_id = ` + accountID + ` AND revenue IS NOT NULL AND base_currency `
	return amounts + `IS NULL UNION ALL ` + amounts + `< ` + currency + ` UNION ALL ` + amounts + `> ` + currency
}

// SettledSQL is the condition for a row with no amount that totals still wait for.
// Any other outlasts retention, so that its frozen day gets the amount when a rate comes.
const SettledSQL = `(revenue_base IS NOT NULL OR coalesce(revenue, 0) = 0
	OR coalesce(transaction_type, '') NOT IN ('` + string(Purchase) + `', '` + string(Refund) + `'))`

// The SQL below reads a row of events or erased_events, under an alias.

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
	return BaseAmountSQL(event, accountID) + ` * ` + SignSQL(event)
}

// SignSQL is 1 for a purchase, -1 for a refund, and otherwise 0.
func SignSQL(event string) string {
	return `CASE ` + event + `.transaction_type
		WHEN '` + string(Purchase) + `' THEN 1 WHEN '` + string(Refund) + `' THEN -1 ELSE 0 END`
}

// AppRevenueSQL is the condition for the events that make up an install's lifetime value.
func AppRevenueSQL(event string) string {
	return `(` + event + `.type = '` + string(Conversion) + `' AND ` + event + `.source IS NOT 'web')`
}
