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

// isErased goes by the lasting records for an event that has outlived the tombstones in a phone's queue.
func (b Batch) isErased(tx *storage.Tx, item Item) (bool, error) {
	at := privacy.EventTime(b.Received, item.Report.ClientTimestamp)
	if !privacy.TooLateToName(tx, at) || privacy.TooLateToName(tx, b.Received) {
		return isErased(tx, b.AccountID, at, b.DeviceID, b.InstallID, item.Report.CustomerID)
	}
	erased, err := privacy.EverErasedAt(tx, b.AccountID, privacy.Names{
		retention.Device: b.DeviceID, retention.Install: b.InstallID, retention.Customer: item.Report.CustomerID,
	})
	return erased != 0 && at <= erased, err
}
