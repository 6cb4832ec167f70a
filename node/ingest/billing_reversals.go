package ingest

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// A reversal removes its refund. If Tapline has heard of neither that nor the purchase,
// the money that came back is a purchase of this name, until it does hear of one.
const standIn storage.Text = "refund_reversed"

func recordReversal(tx *storage.Tx, sale Sale) (revenue.Outcome, error) {
	outcome, err := RecordSale(tx, sale)
	if err != nil || outcome == revenue.Updated {
		return outcome, err
	}
	purchase, err := findBooked(tx, sale.AccountID, sale.Report, activity.Purchase)
	if err != nil || purchase != nil {
		return revenue.Ignored, err
	}
	heard, err := revenue.WasRefunded(tx, sale.AccountID, sale.Report.TransactionID, sale.Report.Terms.AsOf)
	if err != nil || heard {
		return revenue.Ignored, err
	}
	sale.Report.TransactionType, sale.Report.Name, sale.Report.Terms = activity.Purchase, standIn, activity.Terms{}
	return RecordSale(tx, sale)
}

// retractStandIn is for the purchase itself, or for the refund that was reversed.
func retractStandIn(tx *storage.Tx, sale Sale) error {
	purchase, err := findBooked(tx, sale.AccountID, sale.Report, activity.Purchase)
	if purchase == nil || purchase.Name != standIn || !purchase.StoreOnly || purchase.ReportedBy != sale.ReportedBy {
		return err
	}
	reversed, err := isReversed(tx, sale.event(tx))
	if err != nil || !reversed && sale.Report.TransactionType != activity.Purchase {
		return err
	}
	return purchase.remove(tx)
}
