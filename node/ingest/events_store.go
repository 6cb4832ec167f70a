package ingest

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/reports"
	"tapline/storage/revenue"
	"tapline/storage/webhooks"
)

// storeEvent is the one place where events are stored. Of two duplicates it keeps
// the one that a node received first, under the id of the one that was stored
// first. It returns false if it kept the other.
func storeEvent(tx *storage.Tx, event activity.Event) (stored bool, err error) {
	twins, err := activity.DuplicatedEvents(tx, event.AccountID, event.EventReport)
	if len(twins) == 1 && completes(event, twins[0]) {
		_, err = joinReports(tx, twins[0], event)
		return false, err
	}
	if err != nil || len(twins) > 1 || len(twins) == 1 && !replaces(event, twins[0]) {
		return false, err
	}
	if len(twins) == 1 {
		event.Seq, event.ID = twins[0].Seq, twins[0].ID
	} else if outcome, err := applyToErased(tx, event); outcome != "" || err != nil {
		return false, err
	}
	if event, err = credited(tx, event); err != nil {
		return false, err
	}
	if len(twins) == 1 {
		err = saveEvent(tx, twins[0], event)
	} else if err = revenue.Price(tx, &event); err == nil {
		err = reports.Adding(tx, reports.Events, func() (err error) {
			if event.Seq, err = activity.AddEvent(tx, event); err != nil {
				return err
			}
			return webhooks.QueueEvent(tx, event)
		})
	}
	if err != nil {
		return false, err
	}
	if err := passOnCredit(tx, event, generations); err != nil {
		return false, err
	}
	return true, applyAwaiting(tx, event)
}

// What a store has confirmed is never replaced by what an app or a website says.
func replaces(event, twin activity.Event) bool {
	equallyConfirmed := (event.Source == activity.FromStore) == (twin.Source == activity.FromStore)
	return event.CreatedAt < twin.CreatedAt && event.Type == twin.Type && equallyConfirmed
}

func saveEvent(tx *storage.Tx, stored, changed activity.Event) error {
	return revenue.Change(tx, stored, &changed)
}
