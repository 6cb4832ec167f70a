package ingest

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// isReversed reports whether a refund has been taken back since its report was made.
// A retry can bring one days after its reversal, and an app can hold an old copy for longer.
func isReversed(q storage.Querier, event activity.Event) (bool, error) {
	if event.TransactionType != activity.Refund || event.TransactionID == "" || event.Terms.Inferred != "" {
		return false, nil
	}
	at, err := revenue.ReversedAt(q, event.AccountID, event.TransactionID)
	stood := cmp.Or(event.Terms.AsOf, event.ReceivedAt())
	if event.Source != activity.FromStore { // it has no date, and can have waited in a queue
		stood = stood.Add(-QueueLife)
	}
	return at != 0 && stood <= at, err
}

func reverseRefund(tx *storage.Tx, reversal activity.Event) (revenue.Outcome, error) {
	at := cmp.Or(reversal.Terms.AsOf, reversal.At, tx.Now())
	if err := revenue.NoteReversal(tx, reversal.AccountID, reversal.TransactionID, at); err != nil {
		return "", err
	}
	refund, err := findBooked(tx, reversal.AccountID, reversal.EventReport, activity.Refund)
	if refund == nil || refund.Terms.Inferred != "" {
		return revenue.Unmatched, err
	}
	if refund.Terms.AsOf > at { // it was refunded again, and counts on that date
		again := refund.Event
		if again.CreatedAt < at {
			again.CreatedAt = max(again.CreatedAt, again.Terms.Starts)
		}
		_, err := refund.change(tx, again)
		return revenue.Ignored, err
	}
	if err := refund.remove(tx); err != nil {
		return "", err
	}
	return revenue.Updated, settleSubscription(tx, reversal)
}

// refundOf is a store's refund of a share of a purchase, for which it names no amount.
func refundOf(tx *storage.Tx, purchase booked, share activity.Share, at storage.Time) activity.Event {
	report := about(purchase, activity.Refund, at)
	report.Terms.Share = share
	refund := dated(Sale{AccountID: purchase.AccountID, ReportedBy: activity.ReportedByStore, Report: report}.event(tx))
	followMoney(&refund, purchase.Event, true)
	markSandbox(&refund)
	return refund
}

// about is a store's report that has nothing of its own to say of a purchase but a time.
func about(purchase booked, kind storage.Text, at storage.Time) activity.EventReport {
	return activity.EventReport{
		TransactionType: kind, At: at, Store: cmp.Or(purchase.Store, activity.Play),
		Environment:   cmp.Or(purchase.Environment, activity.Production),
		TransactionID: purchase.TransactionID, OriginalTransactionID: purchase.OriginalTransactionID,
		ProductID: purchase.ProductID, PurchaseType: purchase.PurchaseType, Quantity: purchase.Quantity,
	}
}

// retractInferred removes a purchase's refund if it was inferred, and has proved wrong.
func retractInferred(tx *storage.Tx, purchase booked) (revenue.Outcome, error) {
	refund, err := purchase.refund(tx)
	if refund == nil || refund.Terms.Inferred == "" {
		return revenue.Duplicate, err
	}
	return revenue.Updated, refund.remove(tx)
}
