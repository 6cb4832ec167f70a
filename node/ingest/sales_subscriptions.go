package ingest

import (
	"cmp"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
)

// settleSubscription works out what follows from the order of the purchases around one:
// which converted a free trial, and which an upgrade cut short. It reads only what is
// stored, so the order in which they were reported does not matter.
func settleSubscription(tx *storage.Tx, event activity.Event) error {
	if event.OriginalTransactionID == "" || event.PurchaseType == "one_time" {
		return nil
	}
	purchase, err := findBooked(tx, event.AccountID, event.EventReport, activity.Purchase)
	if purchase == nil {
		return err
	}
	purchases, err := purchasesOf(tx, event.AccountID, event.Store, event.OriginalTransactionID, purchase.CreatedAt)
	if err != nil {
		return err
	}
	purchases = slices.DeleteFunc(purchases, func(b booked) bool { return b.Source != activity.FromStore })
	slices.SortStableFunc(purchases, func(a, b booked) int {
		return cmp.Compare(cmp.Or(a.Terms.Starts, a.CreatedAt), cmp.Or(b.Terms.Starts, b.CreatedAt))
	})
	for i := 1; i < len(purchases); i++ {
		if err := refundUnused(tx, purchases[i-1], purchases[i]); err != nil {
			return err
		}
	}
	return markConversions(tx, purchases)
}

// refundUnused books what Apple gives back when an upgrade begins inside a paid period.
// Apple sends neither a notification of that refund nor its amount.
func refundUnused(tx *storage.Tx, old, next booked) error {
	period, cut := old.Terms, next.Terms.Starts
	if old.Store != activity.AppStore || period.Starts == 0 || cut <= period.Starts || cut >= period.Ends || !isPaid(old) {
		return nil
	}
	isOtherProduct := old.ProductID != next.ProductID || old.isErased()
	if !next.Terms.IsUpgrade && (next.Terms.IsRenewal || !period.WasUpgraded && !isOtherProduct) {
		_, err := retractInferred(tx, old)
		return err
	}
	refund := refundOf(tx, old, activity.Share{Part: int64(period.Ends - cut), Whole: int64(period.Ends - period.Starts)}, cut)
	refund.Terms.Inferred = activity.FromUpgrade
	_, err := old.addRefund(tx, refund)
	return err
}

// markConversions marks the first charge after each trial, and no later one.
func markConversions(tx *storage.Tx, purchases []booked) error {
	var hadTrial, isCharged bool
	for _, purchase := range purchases {
		if purchase.Trial == activity.TrialStarted {
			hadTrial, isCharged = true, false
		}
		if !hadTrial || purchase.Trial == activity.TrialStarted || !isPaid(purchase) {
			continue
		}
		mark := activity.TrialConverted
		if isCharged {
			mark = ""
		}
		isCharged = true
		if err := setTrial(tx, purchase, mark); err != nil {
			return err
		}
	}
	return nil
}

func setTrial(tx *storage.Tx, purchase booked, mark storage.Text) error {
	if purchase.Trial == mark {
		return nil
	}
	return purchase.edit(tx, func(event *activity.Event) { event.Trial = mark })
}

func isPaid(purchase booked) bool { return purchase.Revenue != nil && *purchase.Revenue > 0 }
