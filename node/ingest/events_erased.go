package ingest

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/privacy"
	"tapline/storage/reports"
	"tapline/storage/retention"
	"tapline/storage/revenue"
	"tapline/storage/webhooks"
)

// An erased buyer's transactions still count, so they can still be repeated, refunded and reversed.

// applyToErased returns "" unless an event repeats or refunds an erased transaction.
func applyToErased(tx *storage.Tx, event activity.Event) (revenue.Outcome, error) {
	if twin, err := reports.ErasedRepeat(tx, event.AccountID, event.EventReport); twin != nil || err != nil {
		return revenue.Duplicate, err
	}
	if event.TransactionType != activity.Refund {
		return "", nil
	}
	bought := event.EventReport
	bought.TransactionType = activity.Purchase
	purchase, err := reports.ErasedRepeat(tx, event.AccountID, bought)
	if purchase == nil {
		return "", err
	}
	return refundErased(tx, *purchase, event)
}

func refundErased(tx *storage.Tx, purchase reports.ErasedTransaction, refund activity.Event) (revenue.Outcome, error) {
	inherit(&refund, purchase.Event)
	if err := revenue.Price(tx, &refund); err != nil {
		return "", err
	}
	if added, err := purchase.Refund(tx, refund); !added || err != nil {
		return revenue.Duplicate, err
	}
	return revenue.Recorded, webhooks.QueueEvent(tx, refund)
}

func applyPlayToErased(tx *storage.Tx, n revenue.Notification) (revenue.Outcome, error) {
	purchase, err := reports.ErasedOnPlay(tx, n.AccountID, n.TransactionID, n.PurchaseToken)
	if purchase == nil {
		return revenue.Unmatched, err
	} else if n.Effect != activity.Refund {
		return revenue.Ignored, nil
	}
	return refundErased(tx, *purchase, notifiedEvent(tx, n, activity.EventReport{
		Store: activity.Play, Environment: activity.Production,
		TransactionID: n.TransactionID, OriginalTransactionID: n.PurchaseToken,
		Revenue: purchase.Revenue, Currency: purchase.Currency,
	}))
}

func reverseErased(tx *storage.Tx, accountID int64, refund activity.EventReport) (revenue.Outcome, error) {
	erased, err := reports.ErasedRepeat(tx, accountID, refund)
	if erased == nil {
		return revenue.Unmatched, err
	}
	return revenue.Updated, revenue.DeleteErased(tx, erased.Event)
}

// isErased reports whether something that happened at a time has been erased
// since, with its device, its install or its customer. Any id can be empty.
func isErased(q storage.Querier, accountID int64, at storage.Time, device, install, customer storage.Text) (bool, error) {
	names := privacy.Names{retention.Device: device, retention.Install: install, retention.Customer: customer}
	erased, err := privacy.ErasedAt(q, accountID, names)
	return erased != 0 && at <= erased, err
}
