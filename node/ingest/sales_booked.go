package ingest

import (
	"cmp"
	"reflect"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/reports"
	"tapline/storage/revenue"
	"tapline/storage/webhooks"
)

// booked is a stored transaction. An erased buyer's still counts, so it can still be
// repeated, corrected, refunded and reversed. It has a hash in place of its ids.
type booked reports.ErasedTransaction

func live(event activity.Event) booked {
	return booked{LiveOrErased: activity.LiveOrErased{Event: event}}
}

func (b booked) isErased() bool { return b.Hash != nil }

// findBooked returns the transaction of a kind that has a report's id, or nil.
func findBooked(q storage.Querier, accountID int64, r activity.EventReport, kind storage.Text) (*booked, error) {
	wanted := activity.EventReport{Store: r.Store, TransactionID: r.TransactionID, TransactionType: kind}
	found, err := activity.DuplicatedEvents(q, accountID, wanted)
	if err != nil {
		return nil, err
	} else if len(found) > 0 {
		return new(live(found[0])), nil
	}
	erased, err := reports.ErasedRepeat(q, accountID, wanted)
	return (*booked)(erased), err
}

// purchasesOf returns a subscription's purchases around a time, by its original id.
func purchasesOf(q storage.Querier, accountID int64, store, originalID storage.Text, around storage.Time) ([]booked, error) {
	erased, err := reports.ErasedPurchases(q, accountID, store, reports.TransactionHash(accountID, originalID))
	if err != nil {
		return nil, err
	}
	events, err := activity.PurchasesAround(q, accountID, store, originalID, around)
	var found []booked
	for _, purchase := range slices.Backward(erased) {
		found = append(found, booked(purchase))
	}
	for _, purchase := range events {
		found = append(found, live(purchase))
	}
	return found, err
}

// refund returns a purchase's refund, or nil.
func (b booked) refund(q storage.Querier) (*booked, error) {
	if !b.isErased() {
		return findBooked(q, b.AccountID, b.EventReport, activity.Refund)
	}
	erased, err := reports.ErasedTransaction(b).StoredRefund(q)
	return (*booked)(erased), err
}

// change stores a changed transaction, and passes the change on to what follows from it.
func (b booked) change(tx *storage.Tx, changed activity.Event) (outcome revenue.Outcome, err error) {
	if b.isErased() {
		changed = reports.ErasedTransaction(b).Keeping(changed)
	} else if changed, err = credited(tx, changed); err != nil {
		return "", err
	}
	if reflect.DeepEqual(b.Event, changed) {
		return revenue.Duplicate, nil
	}
	outcome = revenue.Updated
	told := changed
	if told.Terms, told.ReportedBy = b.Terms, b.ReportedBy; reflect.DeepEqual(b.Event, told) && changed.Proof() == b.Proof() {
		outcome = revenue.Duplicate // nothing that a user can see
	}
	if b.isErased() {
		return outcome, b.changeErased(tx, changed)
	}
	if err := revenue.Change(tx, b.Event, &changed); err != nil {
		return "", err
	}
	return outcome, followEvent(tx, b.Event, changed, generations)
}

func (b booked) changeErased(tx *storage.Tx, changed activity.Event) error {
	if err := revenue.ChangeErased(tx, b.Event, &changed); err != nil || b.TransactionType != activity.Purchase {
		return err
	}
	if changed.CreatedAt < b.CreatedAt { // it may turn out to have been restored
		latest := cmp.Or(changed.Terms.Starts, changed.CreatedAt).Add(purchaseHeadStart)
		if err := reports.ErasedTransaction(b).UncreditIfInstalledAfter(tx, latest); err != nil {
			return err
		}
	}
	refund, err := b.refund(tx)
	if refund == nil {
		return err
	}
	following := refund.Event
	followMoney(&following, changed, true)
	_, err = refund.change(tx, following)
	return err
}

func (b booked) remove(tx *storage.Tx) error {
	if b.isErased() {
		return revenue.ChangeErased(tx, b.Event, nil)
	}
	return revenue.Change(tx, b.Event, nil)
}

// addRefund files a refund of a purchase, which may have no id left to find it by.
func (b booked) addRefund(tx *storage.Tx, refund activity.Event) (revenue.Outcome, error) {
	if !b.isErased() {
		return fileEvent(tx, refund)
	}
	inherit(&refund, b.Event)
	followMoney(&refund, b.Event, true)
	twin, err := b.refund(tx)
	if err != nil {
		return "", err
	} else if twin != nil {
		return joinReports(tx, *twin, refund)
	}
	if err := revenue.Price(tx, &refund); err != nil {
		return "", err
	}
	revenue.PriceLike(&refund, b.Event)
	if err := reports.ErasedTransaction(b).Refund(tx, refund); err != nil {
		return "", err
	}
	return revenue.Recorded, webhooks.QueueEvent(tx, refund)
}

// edit changes one purchase of a list, in which a change to an earlier one may have reached it.
func (b booked) edit(tx *storage.Tx, apply func(*activity.Event)) error {
	if !b.isErased() {
		current, err := activity.EventBySeq(tx, b.Seq)
		if current == nil {
			return err
		}
		b = live(*current)
	}
	changed := b.Event
	apply(&changed)
	_, err := b.change(tx, changed)
	return err
}
