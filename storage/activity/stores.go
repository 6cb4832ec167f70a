package activity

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
	candidates, id := `events_by_transaction WHERE user_id = ?1 AND transaction_id = ?3`, orderID
	if orderID == "" {
		id = token
		candidates = `events_by_original WHERE user_id = ?1 AND original_transaction_id = ?3
			ORDER BY created_at DESC LIMIT ` + subscriptionEnd
	}
	return storage.Optional(storage.One[Event](q, `SELECT * FROM (SELECT * FROM events INDEXED BY `+candidates+`)
		WHERE `+sameStore+` AND transaction_type = 'purchase' AND transaction_id IS NOT NULL ORDER BY created_at DESC, seq DESC LIMIT 1`,
		accountID, Play, id))
}
