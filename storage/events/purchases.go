package events

import "tapline/storage"

// A report that names no store can belong with either.
const sameStore = `coalesce(store = ?2, true)`

// Parent returns the purchase that a conversion takes its credit from, or nil:
// the one that it refunds or cancels, else the first of its subscription. Apple
// names that one by its transaction id, and Play by a token that all share.
func Parent(q storage.Querier, e Event) (*Event, error) {
	if e.TransactionID == "" && e.OriginalTransactionID == "" {
		return nil, nil
	}
	var reversed storage.Text
	if e.TransactionType != Purchase {
		reversed = e.TransactionID
	}
	const purchases = `SELECT seq FROM events WHERE user_id = ?1 AND transaction_type = 'purchase' AND ` + sameStore
	parent, err := storage.Optional(storage.One[Event](q, `SELECT * FROM events WHERE seq = coalesce(
		(`+purchases+` AND transaction_id = ?3), (`+purchases+` AND transaction_id = ?4),
		(`+purchases+` AND original_transaction_id = ?4 ORDER BY created_at, seq LIMIT 1))`,
		e.AccountID, e.Store, reversed, e.OriginalTransactionID))
	if parent == nil || parent.Seq == e.Seq {
		return nil, err
	}
	first := e.TransactionType == Purchase && parent.TransactionID != e.OriginalTransactionID && e.CreatedAt < parent.CreatedAt
	if first || e.TransactionType == Purchase && e.TransactionID == e.OriginalTransactionID {
		return nil, nil
	}
	return parent, nil
}

// Children returns the Seq of each conversion whose Parent a purchase can be.
func Children(q storage.Querier, purchase Event) ([]int64, error) {
	if purchase.TransactionType != Purchase {
		return nil, nil
	}
	var token storage.Text
	if purchase.Basis != ByPurchase {
		token = purchase.OriginalTransactionID
	}
	return storage.All[int64](q, `
		SELECT seq FROM events WHERE user_id = ?1 AND transaction_id = ?3 AND seq != ?5 AND `+sameStore+`
		UNION SELECT seq FROM events WHERE user_id = ?1 AND original_transaction_id IN (?3, ?4) AND seq != ?5 AND `+sameStore+`
		ORDER BY seq`, purchase.AccountID, purchase.Store, purchase.TransactionID, token, purchase.Seq)
}
