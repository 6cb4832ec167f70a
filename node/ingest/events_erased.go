package ingest

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/privacy"
	"tapline/storage/reports"
	"tapline/storage/retention"
	"tapline/storage/revenue"
)

// applyToErased returns "" unless an event repeats or refunds an erased transaction.
func applyToErased(tx *storage.Tx, event activity.Event) (revenue.Outcome, error) {
	twin, err := reports.ErasedRepeat(tx, event.AccountID, event.EventReport)
	switch {
	case err != nil:
		return "", err
	case twin != nil:
		return joinReports(tx, booked(*twin), event)
	case event.TransactionType != activity.Refund:
		return "", nil
	}
	bought := event.EventReport
	bought.TransactionType, bought.TransactionID = activity.Purchase, event.UndoneID()
	purchase, err := reports.ErasedRepeat(tx, event.AccountID, bought)
	if purchase == nil {
		return "", err
	}
	purchase.Hash = reports.TransactionHash(event.AccountID, event.TransactionID) // a further refund is kept under its own
	return booked(*purchase).addRefund(tx, event)
}

// isErased reports whether something that happened at a time has been erased
// since, with its device, its install or its customer. Any id can be empty.
func isErased(q storage.Querier, accountID int64, at storage.Time, device, install, customer storage.Text) (bool, error) {
	names := privacy.Names{retention.Device: device, retention.Install: install, retention.Customer: customer}
	erased, err := privacy.ErasedAt(q, accountID, names)
	return erased != 0 && at <= erased, err
}
