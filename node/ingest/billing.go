package ingest

import (
	"cmp"

	"tapline/node/decisions/billing"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// ApplyBilling changes the revenue that an event from RevenueCat or Stripe is about.
// It gives the notification the id under which the transaction is stored.
func ApplyBilling(tx *storage.Tx, provider storage.Text, event *billing.Event) (outcome revenue.Outcome, err error) {
	n := &event.Notification
	if n.Type == revenue.TestType {
		return revenue.Tested, nil
	}
	sale := Sale{AccountID: n.AccountID, ReportedBy: provider, Report: event.Sale}
	sale.Report.TransactionType = n.Effect
	var united bool
	if len(event.PaymentIDs) > 0 {
		if sale.Report.TransactionID, united, err = unitePayment(tx, n.AccountID, event.PaymentIDs); err != nil {
			return "", err
		}
	}
	n.TransactionID = sale.Report.TransactionID
	chosen, err := chooseCustomer(tx, dated(sale.event(tx)), event.Buyer)
	if err != nil {
		return "", err
	}
	sale.Report.CustomerID = chosen.customer
	if outcome, err = recordBilled(tx, sale); err != nil {
		return "", err
	}
	named, err := nameBilled(tx, sale, event.Buyer, chosen)
	// At Stripe, naming the customer can be all that an event is for.
	if (united || named && provider == activity.ReportedByStripe) && outcome != revenue.Recorded {
		outcome = revenue.Updated
	}
	return outcome, err
}

func recordBilled(tx *storage.Tx, sale Sale) (revenue.Outcome, error) {
	report := &sale.Report
	switch report.TransactionType {
	case "":
		return revenue.Ignored, nil
	case revenue.Reversal:
		report.Terms.AsOf = cmp.Or(report.At, tx.Now())
		return recordReversal(tx, sale)
	case activity.Refund:
		if report.Terms.AsOf = cmp.Or(report.At, tx.Now()); report.Revenue == nil {
			report.Terms.Share = activity.InFull
		}
	}
	if err := retractStandIn(tx, sale); err != nil {
		return "", err
	}
	if sale.ReportedBy == activity.ReportedByStripe && report.TransactionType == activity.Refund {
		return recordStripeRefund(tx, sale)
	}
	return RecordSale(tx, sale)
}

// nameBilled takes in what an event says of its buyer, and reports whether that was news.
func nameBilled(tx *storage.Tx, sale Sale, buyer revenue.Buyer, chosen choice) (news bool, err error) {
	kind := sale.Report.TransactionType
	if kind == "" || kind == revenue.Reversal || sale.Report.Terms.IsFurther {
		kind = activity.Purchase
	}
	stored, err := findBooked(tx, sale.AccountID, sale.Report, kind)
	if err != nil || stored != nil && stored.isErased() {
		return false, err
	}
	if stored != nil {
		if err := nameSale(tx, stored.Event, buyer); err != nil {
			return false, err
		}
		if !chosen.named && stored.CustomerID != "" && !stored.StoreOnly { // the owner's own report says who it is
			chosen = choice{customer: stored.CustomerID, named: true}
		}
	}
	if !chosen.named {
		return false, nil
	}
	return claimHandles(tx, sale.AccountID, buyer.Handles, chosen)
}
