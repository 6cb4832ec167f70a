package ingest

import (
	"fmt"
	"strings"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// Stripe gives the running total of a charge's refunds. What a later one adds is an event
// of its own, so that it counts on its own day and leaves the first's as it was.

// Refunds that are this close together are one event.
const oneRefund = time.Minute

func recordStripeRefund(tx *storage.Tx, sale Sale) (revenue.Outcome, error) {
	report := &sale.Report
	if report.Terms.IsFurther {
		return recordFurther(tx, sale, "dispute")
	}
	total := *report.Revenue
	report.Terms.Refunded = total
	first, err := findBooked(tx, sale.AccountID, *report, activity.Refund)
	if err != nil {
		return "", err
	} else if first == nil || first.Terms.Refunded == 0 {
		return RecordSale(tx, sale)
	}
	// The total orders a charge's refunds better than their times, which are whole seconds.
	added := total - first.Terms.Refunded
	if added <= 0 || report.Terms.AsOf.Sub(first.Terms.AsOf) <= oneRefund {
		if report.Terms.AsOf = first.Terms.AsOf; added > 0 {
			report.Terms.AsOf++
			report.Revenue = new(first.Revenue.Plus(added))
		}
		return RecordSale(tx, sale)
	}
	if err := first.edit(tx, func(event *activity.Event) { event.Terms.Refunded = total }); err != nil {
		return "", err
	}
	report.Revenue, report.Terms = &added, activity.Terms{IsFurther: true}
	return recordFurther(tx, sale, total.String())
}

// recordFurther books a refund beside the one that has its payment's id.
func recordFurther(tx *storage.Tx, sale Sale, mark string) (revenue.Outcome, error) {
	report := &sale.Report
	report.OriginalTransactionID = report.TransactionID
	report.TransactionID = storage.Text(fmt.Sprintf("%s/%s", report.TransactionID, mark))
	return RecordSale(tx, sale)
}

// moveFurtherRefunds has them follow their payment to a better id.
func moveFurtherRefunds(tx *storage.Tx, accountID int64, from, to storage.Text) error {
	payment := activity.Event{AccountID: accountID}
	payment.Store, payment.TransactionID = activity.Stripe, from
	refunds, err := activity.RefundsOf(tx, payment)
	if err != nil {
		return err
	}
	for _, refund := range refunds {
		if !refund.Terms.IsFurther {
			continue
		}
		mark := strings.TrimPrefix(string(refund.TransactionID), string(from))
		moved := refund
		moved.TransactionID, moved.OriginalTransactionID = to+storage.Text(mark), to
		twin, err := findBooked(tx, accountID, moved.EventReport, activity.Refund)
		if err != nil {
			return err
		}
		if twin != nil {
			err = live(refund).remove(tx)
		} else {
			_, err = live(refund).change(tx, moved)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
