package activity

import (
	"tapline/storage"
	"tapline/storage/backlog"
)

// A report that names no store can belong with either.
const sameStore = `coalesce(store = ?2, true)`

// A subscription has a purchase among this many conversions at either end.
// However many share a made-up token, no more are read.
const subscriptionEnd = `200`

// ParentEvent returns the purchase that a conversion takes its credit from, or nil:
// the one that it refunds or cancels, else the first of its subscription. Apple
// names that one by its transaction id, and Play by a token that all share.
func ParentEvent(q storage.Querier, e Event) (*Event, error) {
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
		(SELECT seq FROM (SELECT seq, transaction_type, store FROM events INDEXED BY events_by_original
			WHERE user_id = ?1 AND original_transaction_id = ?4 ORDER BY created_at, seq LIMIT `+subscriptionEnd+`)
			WHERE transaction_type = 'purchase' AND `+sameStore+` LIMIT 1))`,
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

// ChildEvents is the conversions whose ParentEvent a purchase can be.
func ChildEvents(purchase Event) (ranges []backlog.Range) {
	add := func(condition, time string, id storage.Text) {
		if id != "" {
			ranges = append(ranges, backlog.Range{
				Index: `events ` + condition, Time: time, Wanted: `seq != ?4 AND ` + sameStore,
				Args: []any{purchase.AccountID, purchase.Store, id, purchase.Seq},
			})
		}
	}
	const ofOriginal = `INDEXED BY events_by_original WHERE user_id = ?1 AND original_transaction_id = ?3`
	add(`INDEXED BY events_by_transaction WHERE user_id = ?1 AND transaction_id = ?3`, "", purchase.TransactionID)
	add(ofOriginal, "created_at", purchase.TransactionID)
	if purchase.Basis != ByPurchase && purchase.OriginalTransactionID != purchase.TransactionID {
		add(ofOriginal, "created_at", purchase.OriginalTransactionID)
	}
	return ranges
}

// FromStore is the Source of a conversion that a store has confirmed.
const FromStore storage.Text = "store"

// The stores, and where one says that a purchase was made.
const (
	AppStore storage.Text = "app_store"
	Play     storage.Text = "play"

	Production storage.Text = "Production"
	Sandbox    storage.Text = "Sandbox"
)

// A purchase's neighbours are among this many conversions on either side of it.
const neighbours = `24`

// PurchasesAround returns the purchases of a subscription that are nearest to a time, oldest first.
func PurchasesAround(q storage.Querier, accountID int64, store, originalID storage.Text, at storage.Time) ([]Event, error) {
	const side = `SELECT * FROM (SELECT seq FROM events INDEXED BY events_by_original
		WHERE user_id = ?1 AND original_transaction_id = ?3 AND created_at `
	return storage.All[Event](q, `SELECT * FROM events NOT INDEXED WHERE seq IN (
			`+side+`<= ?4 ORDER BY created_at DESC, seq DESC LIMIT `+neighbours+`)
			UNION ALL `+side+`> ?4 ORDER BY created_at, seq LIMIT `+neighbours+`))
		AND `+sameStore+` AND transaction_type = 'purchase' AND transaction_id IS NOT NULL ORDER BY created_at, seq`,
		accountID, store, originalID, at)
}

// Undoes reports whether a refund or a cancel is of the very purchase, and not just of its subscription.
func (r *EventReport) Undoes(purchase EventReport) bool {
	return r.UndoneID() == purchase.TransactionID
}

// UndoneID is the transaction id of the purchase that a refund or a cancel names.
func (r *EventReport) UndoneID() storage.Text {
	if r.Terms.IsFurther {
		return r.OriginalTransactionID
	}
	return r.TransactionID
}

// PurchasesUndoneBy returns the purchase with a refund's id, then the one with its original id.
// That of a subscription names its first period, whichever was refunded.
func PurchasesUndoneBy(q storage.Querier, refund Event) ([]Event, error) {
	original := refund.OriginalTransactionID
	if refund.PurchaseType == "subscription" {
		original = ""
	}
	return storage.All[Event](q, `SELECT * FROM events INDEXED BY events_by_transaction
		WHERE user_id = ?1 AND transaction_id IN (?3, ?4) AND transaction_type = 'purchase' AND `+sameStore+`
		ORDER BY transaction_id IS NOT ?3`, refund.AccountID, refund.Store, refund.TransactionID, original)
}

// RefundsOf returns the refunds whose PurchasesUndoneBy can hold a purchase.
func RefundsOf(q storage.Querier, purchase Event) ([]Event, error) {
	if purchase.TransactionID == "" {
		return nil, nil
	}
	return storage.All[Event](q, `SELECT * FROM events NOT INDEXED WHERE seq IN (
			SELECT seq FROM events WHERE user_id = ?1 AND transaction_id = ?3
			UNION ALL SELECT * FROM (SELECT seq FROM events INDEXED BY events_by_original
				WHERE user_id = ?1 AND original_transaction_id = ?3 ORDER BY created_at, seq LIMIT `+neighbours+`))
		AND transaction_type = 'refund' AND `+sameStore, purchase.AccountID, purchase.Store, purchase.TransactionID)
}
