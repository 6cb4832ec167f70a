package ingest

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/reports"
	"tapline/storage/revenue"
	"tapline/storage/webhooks"
)

// storeEvent returns false if it kept a duplicate of the event instead.
func storeEvent(tx *storage.Tx, event activity.Event) (stored bool, err error) {
	outcome, err := fileWithImplied(tx, event)
	return outcome == revenue.Recorded || outcome == revenue.Updated, err
}

// fileEvent is the one place where events are stored. It joins two reports of a transaction.
// Of other duplicates it keeps the one that a node received first, under the id of the one
// that was stored first.
func fileEvent(tx *storage.Tx, event activity.Event) (outcome revenue.Outcome, err error) {
	if event.Store == "" { // a server or a website can name a payment at Stripe by any of its ids
		if event.TransactionID, err = revenue.PaymentID(tx, event.AccountID, event.TransactionID); err != nil {
			return "", err
		}
	}
	if reversed, err := isReversed(tx, event); reversed || err != nil {
		return revenue.Ignored, err
	}
	twins, err := activity.DuplicatedEvents(tx, event.AccountID, event.EventReport)
	if err == nil && len(twins) > 1 {
		twins, err = dropSquatters(tx, event, twins)
	}
	switch {
	case err != nil:
	case len(twins) == 0:
		outcome, err = addEvent(tx, event)
	case len(twins) == 1 && completes(event, twins[0]):
		outcome, err = joinReports(tx, live(twins[0]), event)
	case len(twins) == 1 && replaces(event, twins[0]):
		outcome, err = revenue.Updated, replaceEvent(tx, twins[0], event)
	default:
		return revenue.Duplicate, keepDroppedTouch(tx, event, twins[0])
	}
	if err != nil {
		return "", err
	}
	if event.CustomerID != "" && (event.Type == activity.Identify || event.Type == activity.Lead) {
		return outcome, nameSalesOf(tx, event.AccountID, event.CustomerID)
	}
	return outcome, settle(tx, event)
}

func addEvent(tx *storage.Tx, event activity.Event) (revenue.Outcome, error) {
	if outcome, err := applyToErased(tx, event); outcome != "" || err != nil {
		return outcome, err
	}
	event, err := credited(tx, event)
	if err != nil {
		return "", err
	}
	if err := revenue.Price(tx, &event); err != nil {
		return "", err
	}
	err = reports.Adding(tx, reports.Events, func() (err error) {
		if event.Seq, err = activity.AddEvent(tx, event); err != nil {
			return err
		}
		return webhooks.QueueEvent(tx, event)
	})
	if err != nil {
		return "", err
	}
	if err := revenue.RepriceRefunds(tx, event); err != nil {
		return "", err
	}
	return revenue.Recorded, followEvent(tx, activity.Event{}, event, generations)
}

func replaceEvent(tx *storage.Tx, twin, event activity.Event) error {
	event.Seq, event.ID = twin.Seq, twin.ID
	event, err := credited(tx, event)
	if err != nil {
		return err
	}
	if err := replaceCredit(tx, twin, event, generations); err != nil {
		return err
	}
	return keepDroppedTouch(tx, twin, event)
}

// dropSquatters deletes the less proven event that has only a conversion's client id, and returns the other twins.
func dropSquatters(tx *storage.Tx, event activity.Event, twins []activity.Event) (kept []activity.Event, err error) {
	for _, twin := range twins {
		if !outranks(event, twin) || twin.TransactionID == event.TransactionID && twin.TransactionType == event.TransactionType {
			kept = append(kept, twin)
		} else if err := revenue.Change(tx, twin, nil); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

// outranks keeps whoever has the public key from taking a proven conversion's place.
func outranks(event, twin activity.Event) bool {
	return event.Type == activity.Conversion && event.Proof() > twin.Proof()
}

// What a store has confirmed is never replaced by what an app or a website says.
func replaces(event, twin activity.Event) bool {
	if outranks(event, twin) || outranks(twin, event) {
		return outranks(event, twin)
	}
	equallyConfirmed := (event.Source == activity.FromStore) == (twin.Source == activity.FromStore)
	return event.ReceivedAt() < twin.ReceivedAt() && event.Type == twin.Type && equallyConfirmed
}

func saveEvent(tx *storage.Tx, stored, changed activity.Event) error {
	return revenue.Change(tx, stored, &changed)
}
