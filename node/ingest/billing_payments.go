package ingest

import (
	"cmp"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/reports"
	"tapline/storage/revenue"
)

// Stripe, RevenueCat and an owner's server each know a payment by other ids, and the
// event that ties them together can come last. So a payment's events move to its best id.

// unitePayment takes in that some ids name one payment. It returns the best, and whether that was news.
func unitePayment(tx *storage.Tx, accountID int64, sent []storage.Text) (best storage.Text, news bool, err error) {
	var ids []storage.Text
	for _, id := range sent {
		if id, err = revenue.PaymentID(tx, accountID, id); err != nil {
			return "", false, err
		} else if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	best = slices.MaxFunc(ids, func(a, b storage.Text) int {
		return cmp.Compare(revenue.PaymentRank(a), revenue.PaymentRank(b))
	})
	for _, id := range ids {
		// Two invoices stay two, even if they bill one period.
		if rank := revenue.PaymentRank(id); rank == 0 || rank == revenue.PaymentRank(best) {
			continue
		}
		if err := revenue.SupersedePaymentID(tx, accountID, id, best); err != nil {
			return "", false, err
		}
		for _, kind := range []storage.Text{activity.Purchase, activity.Refund, activity.Cancel} {
			if err := moveTransaction(tx, accountID, kind, id, best); err != nil {
				return "", false, err
			}
		}
		if err := moveFurtherRefunds(tx, accountID, id, best); err != nil {
			return "", false, err
		}
		news = true
	}
	return best, news, nil
}

func moveTransaction(tx *storage.Tx, accountID int64, kind, from, to storage.Text) error {
	under := func(id, kind storage.Text) (*booked, error) {
		return findBooked(tx, accountID, activity.EventReport{Store: activity.Stripe, TransactionID: id}, kind)
	}
	moving, err := under(from, kind)
	if moving == nil {
		return err
	}
	twin, err := under(to, kind)
	if err != nil {
		return err
	}
	if moving.isErased() {
		moving.Hash = reports.TransactionHash(accountID, to)
		if err := reports.RetraceTransaction(tx, moving.Seq, moving.Hash); err != nil || twin == nil {
			return err
		}
		return absorb(tx, *moving, *twin, to) // the payment is an erased person's
	}
	if twin != nil {
		return absorb(tx, *twin, *moving, to)
	}
	purchase, err := under(to, activity.Purchase)
	if err != nil {
		return err
	}
	if kind == activity.Refund && purchase != nil && purchase.isErased() {
		if err := moving.remove(tx); err != nil {
			return err
		}
		followMoney(&moving.Event, purchase.Event, true)
		revenue.PriceLike(&moving.Event, purchase.Event)
		return reports.ErasedTransaction(*purchase).Refund(tx, moving.Event) // its webhook has been sent
	}
	return moving.edit(tx, func(event *activity.Event) { event.TransactionID = to })
}

// absorb makes one event of two that were stored for the same payment.
func absorb(tx *storage.Tx, kept, dropped booked, id storage.Text) error {
	var buyer revenue.Buyer
	if !dropped.isErased() {
		unsettled, _, err := revenue.UnsettledBuyer(tx, dropped.Seq)
		if err != nil {
			return err
		}
		buyer = unsettled
	}
	if err := dropped.remove(tx); err != nil {
		return err
	}
	report := dropped.Event
	report.TransactionID = id
	if _, err := joinReports(tx, kept, report); err != nil || kept.isErased() {
		return err
	}
	joined, err := activity.EventBySeq(tx, kept.Seq)
	if joined == nil {
		return err
	}
	return nameSale(tx, *joined, buyer)
}
