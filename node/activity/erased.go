package activity

import (
	"tapline/storage"
	"tapline/storage/events"
	"tapline/storage/revenue"
	"tapline/storage/rollups"
	"tapline/storage/stores"
	"tapline/storage/webhooks"
)

// An erased buyer's transactions still count, so they can still be repeated, refunded and reversed.

// applyToErased returns "" unless an event repeats or refunds an erased transaction.
func applyToErased(tx *storage.Tx, event events.Event) (stores.Outcome, error) {
	if twin, err := rollups.Erased(tx, event.AccountID, event.Report); twin != nil || err != nil {
		return stores.Duplicate, err
	}
	if event.TransactionType != events.Refund {
		return "", nil
	}
	bought := event.Report
	bought.TransactionType = events.Purchase
	purchase, err := rollups.Erased(tx, event.AccountID, bought)
	if purchase == nil {
		return "", err
	}
	return refundErased(tx, *purchase, event)
}

func refundErased(tx *storage.Tx, purchase rollups.ErasedTransaction, refund events.Event) (stores.Outcome, error) {
	inherit(&refund, purchase.Event)
	if err := revenue.Price(tx, &refund); err != nil {
		return "", err
	}
	if added, err := purchase.Refund(tx, refund); !added || err != nil {
		return stores.Duplicate, err
	}
	return stores.Recorded, webhooks.QueueEvent(tx, refund)
}

func applyPlayToErased(tx *storage.Tx, n stores.Notification) (stores.Outcome, error) {
	purchase, err := rollups.ErasedOnPlay(tx, n.AccountID, n.TransactionID, n.PurchaseToken)
	if purchase == nil {
		return stores.Unmatched, err
	} else if n.Effect != events.Refund {
		return stores.Ignored, nil
	}
	return refundErased(tx, *purchase, storeEvent(tx, n, events.Report{
		Store: events.Play, Environment: events.Production, TransactionID: n.TransactionID, OriginalTransactionID: n.PurchaseToken,
		Revenue: purchase.Revenue, Currency: purchase.Currency,
	}))
}

func reverseErased(tx *storage.Tx, accountID int64, refund events.Report) (stores.Outcome, error) {
	erased, err := rollups.Erased(tx, accountID, refund)
	if erased == nil {
		return stores.Unmatched, err
	}
	return stores.Updated, revenue.DeleteErased(tx, erased.Event)
}
