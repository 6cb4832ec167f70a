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
