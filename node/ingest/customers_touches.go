package ingest

import (
	"reflect"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/webhooks"
)

// keepTouch stores the touch that an event shows. For a new event, stored is the zero value.
func keepTouch(tx *storage.Tx, stored, event activity.Event) error {
	if key := stored.TouchKey(); key != (activity.TouchKey{}) && key != event.TouchKey() {
		if err := retractTouch(tx, stored); err != nil {
			return err
		}
	}
	known, touch, err := changedTouch(tx, event, stored.Seq == 0)
	if touch == nil {
		return err
	}
	// What followed from the event so far can have moved it on.
	if current, err := activity.EventBySeq(tx, event.Seq); err != nil || current != nil && current.TouchKey() != event.TouchKey() {
		return err
	}
	return saveTouch(tx, known, touch)
}

func saveTouch(tx *storage.Tx, known, touch *activity.Touch) error {
	before, err := firstTouchesDigest(tx, touch.AccountID, touch.CustomerID)
	if err != nil {
		return err
	}
	if err := activity.SaveTouch(tx, known, touch); err != nil {
		return err
	}
	if known == nil {
		if err := webhooks.CustomerMet(tx, *touch); err != nil {
			return err
		}
	}
	return recreditCustomer(tx, touch.AccountID, touch.CustomerID, before)
}

// keepDroppedTouch is for a duplicate that knew more than the copy that stays. A server, a website
// and an app can each report one signup, and only one of them has the tap.
func keepDroppedTouch(tx *storage.Tx, dropped, kept activity.Event) error {
	isRetry := dropped.DeviceID == kept.DeviceID && dropped.WebClickID == kept.WebClickID &&
		(dropped.InstallID == "" || dropped.InstallID == kept.InstallID)
	if isRetry || dropped.CustomerID == "" || dropped.CustomerID != kept.CustomerID {
		return nil
	}
	dropped, err := credited(tx, dropped)
	if err != nil {
		return err
	}
	dropped.Seq = 0
	return keepTouch(tx, activity.Event{}, dropped)
}

// refreshDroppedTouches is for a changed install. Its other touches are kept up to date by their events.
func refreshDroppedTouches(tx *storage.Tx, install installs.Install) error {
	touches, err := activity.TouchesOfDropped(tx, install.AccountID, install.ID)
	if err != nil {
		return err
	}
	for _, touch := range touches {
		dropped := activity.Event{AccountID: install.AccountID, CreatedAt: touch.CreatedAt}
		dropped.CustomerID, dropped.InstallID = touch.CustomerID, touch.InstallID
		known, changed, err := changedTouch(tx, dropped, false)
		if changed != nil {
			err = saveTouch(tx, known, changed)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// NoteImported lets a customer's later events follow the credit that an imported event came with.
func NoteImported(tx *storage.Tx, event activity.Event) error {
	known, touch, err := changedTouch(tx, event, true)
	if touch == nil {
		return err
	}
	return activity.SaveTouch(tx, known, touch)
}

// retractTouch is for an event that has moved to another install, purchase or customer.
// If another of the customer's events shows the same touch, the walk brings it back.
func retractTouch(tx *storage.Tx, stored activity.Event) error {
	touch, err := activity.TouchByKey(tx, stored.AccountID, stored.TouchKey())
	if touch == nil || touch.EventSeq != stored.Seq {
		return err
	}
	if err := activity.SaveTouch(tx, touch, nil); err != nil {
		return err
	}
	return recreditCustomer(tx, stored.AccountID, stored.CustomerID, "")
}

// changedTouch returns an event's touch as it is stored and as it should be. The latter is nil if all is well.
func changedTouch(q storage.Querier, event activity.Event, isNew bool) (known, changed *activity.Touch, err error) {
	key := event.TouchKey()
	if key == (activity.TouchKey{}) {
		return nil, nil, nil
	}
	// What changes a known touch has its earlier events credited again, and they bring it up to date.
	if known, err = activity.TouchByKey(q, event.AccountID, key); err != nil || known != nil && isNew {
		return nil, nil, err
	}
	touch := activity.Touch{
		AccountID: event.AccountID, CreatedAt: event.CreatedAt, CustomerID: key.CustomerID, InstallID: key.InstallID,
		EventSeq: event.Seq,
	}
	if known != nil {
		touch = *known
	}
	if found, err := describeTouch(q, &touch, event); err != nil || !found || known != nil && reflect.DeepEqual(*known, touch) {
		return nil, nil, err
	}
	if touch.Matched {
		if exists, err := links.Existing(q, []int64{*touch.MatchedLinkSeq}); err != nil || !exists[*touch.MatchedLinkSeq] {
			return nil, nil, err
		}
	}
	return known, &touch, nil
}

// describeTouch fills a touch from the event's install and tap. What retention has
// taken of those stays as the touch has it, or is left to the event.
func describeTouch(q storage.Querier, touch *activity.Touch, event activity.Event) (found bool, err error) {
	install, err := storage.Optional(installs.ByID(q, event.AccountID, string(touch.InstallID)))
	if err != nil {
		return false, err
	}
	was, credit, at := *touch, event.Own(), event.CreatedAt
	touch.Origin = activity.Origin{}
	switch {
	case install != nil:
		credit, at, touch.FirstInstall = creditOf(*install), install.CreatedAt, install.IsFirst()
		touch.MatchSource, touch.OS = install.MatchSource, credit.Platform
		touch.AppVersion, touch.Country, touch.AppID = install.AppVersion, install.Country, install.AppID
	case was.Seq != 0 && was.InstallID != "":
		return false, nil
	}
	touch.Earned, touch.Matched, touch.AdCampaignSeq = credit.IsEarned(), credit.MatchedLinkSeq != nil, credit.AdCampaignSeq
	touch.MatchedLinkSeq, touch.MatchedSlug, touch.MatchedClickID = credit.MatchedLinkSeq, credit.MatchedSlug, credit.MatchedClickID

	tap, err := storage.Optional(clicks.ByID(q, event.AccountID, string(touch.MatchedClickID)))
	switch {
	case tap != nil && install != nil:
		touch.TouchedAt = min(tap.ClickedAt, at)
	case tap != nil:
		touch.TouchedAt = tap.ClickedAt
	case was.Seq == 0 || touch.MatchedClickID == "" || was.MatchedClickID != touch.MatchedClickID:
		touch.TouchedAt = at
	}
	if install == nil {
		at = touch.TouchedAt
	}
	touch.BeganAt = activity.OriginTime(at)
	return true, err
}
