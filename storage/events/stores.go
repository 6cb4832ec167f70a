package events

import "tapline/storage"

// FromStore is the Source of a conversion that a store has confirmed.
const FromStore storage.Text = "store"

// The stores, and where one says that a purchase was made.
const (
	AppStore storage.Text = "app_store"
	Play     storage.Text = "play"

	Production storage.Text = "Production"
	Sandbox    storage.Text = "Sandbox"
)

// OnPlay returns the purchase with an order id or, without one, a purchase
// token's latest, or nil.
func OnPlay(q storage.Querier, accountID int64, orderID, token storage.Text) (*Event, error) {
	column, value := "transaction_id", orderID
	if orderID == "" {
		column, value = "original_transaction_id", token
	}
	return storage.Optional(storage.One[Event](q, `SELECT * FROM events WHERE user_id = ?1 AND `+sameStore+` AND `+column+` = ?3
		AND transaction_type = 'purchase' AND +transaction_id IS NOT NULL ORDER BY +created_at DESC, seq DESC LIMIT 1`, accountID, Play, value))
}

// Unconverted returns the Seq of up to limit events whose amount is not in the
// account's currency: those converted into another, and those never converted
// whose own currency is listed.
func Unconverted(q storage.Querier, accountID int64, currency string, convertible []string, limit int) ([]int64, error) {
	const amounts = `SELECT seq FROM events INDEXED BY events_by_base_currency WHERE user_id = ?1 AND revenue IS NOT NULL AND `
	return storage.All[int64](q, amounts+`base_currency < ?2 UNION ALL `+amounts+`base_currency > ?2 UNION ALL `+
		amounts+`base_currency IS NULL AND currency IN (SELECT value FROM json_each(?3)) LIMIT ?4`,
		accountID, currency, storage.List(convertible), limit)
}

// CountUnconverted returns how many amounts wait for a rate.
func CountUnconverted(q storage.Querier, accountID int64) (int64, error) {
	return storage.One[int64](q, `SELECT count(*) FROM events WHERE user_id = ? AND revenue IS NOT NULL AND base_currency IS NULL`, accountID)
}
