package ingest

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// Notice is a store's verified notification.
type Notice struct {
	Notification revenue.Notification
	Sale         activity.EventReport // what Apple says of the transaction; Play says nothing
	Token        revenue.PlayToken    // what Play says of the purchase token
}

// ApplyNotice changes the revenue that a notification is about, and logs it.
func ApplyNotice(tx *storage.Tx, notice Notice) (revenue.Outcome, error) {
	n := notice.Notification
	handled, err := revenue.WasHandled(tx, n)
	switch {
	case err != nil || handled:
		return revenue.Duplicate, err
	case n.Type == revenue.TestType && n.Error == "":
		n.Outcome = revenue.Tested
	case n.Store == activity.Play:
		n.Outcome, err = applyPlayNotice(tx, &n, notice.Token)
	case n.Effect == "":
		n.Outcome = revenue.Ignored
	default:
		n.Outcome, err = applyApple(tx, n, notice.Sale)
	}
	if err != nil {
		return "", err
	}
	return n.Outcome, revenue.LogNotification(tx, n)
}

func applyApple(tx *storage.Tx, n revenue.Notification, sale activity.EventReport) (revenue.Outcome, error) {
	if n.Effect != activity.Purchase {
		sale.At = cmp.Or(sale.At, n.SentAt)
	}
	if n.Type == "REFUND" || n.Effect == revenue.Reversal { // between the two, the one that Apple signed last wins
		sale.Terms.AsOf = cmp.Or(n.SentAt, tx.Now())
	}
	return RecordSale(tx, Sale{AccountID: n.AccountID, ReportedBy: activity.ReportedByStore, Report: sale})
}
