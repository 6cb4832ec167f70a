package ingest

import (
	"fmt"
	"reflect"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/backlog"
	"tapline/storage/installs"
	"tapline/storage/webhooks"
)

// Credit passes from a first purchase to its renewals, and on to their refunds.
// The limit keeps a made-up chain of purchases from holding up the writer.
const generations = 3

// Any number of events can follow from one install or one purchase.
const (
	installsEvents    = backlog.Kind[rowWalk]("activity.install")
	purchasesChildren = backlog.Kind[rowWalk]("activity.purchase")
)

// rowWalk is how far the events that follow from one row have been credited again.
type rowWalk struct {
	Seq         int64
	Generations int `json:",omitzero"`
	Position    backlog.Position
}

func (w rowWalk) key() string { return fmt.Sprint(w.Seq, "/", w.Generations) }

// InstallChanged brings events, customers and the referral into line with an
// install. Call it after storing one, and after changing its credit or flags.
func InstallChanged(tx *storage.Tx, accountID int64, installID string) error {
	install, err := installs.ByID(tx, accountID, installID)
	if err != nil {
		return err
	}
	if err := refreshDroppedTouches(tx, install); err != nil {
		return err
	}
	return installIsNow(tx, install)
}

// installIsNow is InstallChanged, for a caller that has the row.
func installIsNow(tx *storage.Tx, install installs.Install) error {
	walk := rowWalk{Seq: install.Seq}
	follow := func(tx *storage.Tx, _ int64, walk *rowWalk) (bool, error) {
		return followInstall(tx, install, &walk.Position)
	}
	if _, err := installsEvents.Begin(tx, install.AccountID, walk.key(), &walk, follow); err != nil {
		return err
	}
	return rejudgeNetwork(tx, install.AccountID, install.IPHash, install.CreatedAt)
}

func resumeInstall(tx *storage.Tx, accountID int64, walk *rowWalk) (done bool, err error) {
	install, err := installs.BySeq(tx, accountID, walk.Seq)
	if install == nil {
		return true, err
	}
	return followInstall(tx, *install, &walk.Position)
}

func followInstall(tx *storage.Tx, install installs.Install, from *backlog.Position) (done bool, err error) {
	since, err := installs.InUseSince(tx, install)
	if err != nil {
		return false, err
	}
	done, err = backlog.Walk(tx, from, func(seq int64) error {
		event, err := recreditEvent(tx, seq, generations)
		if err != nil || event == nil || event.Type != activity.Identify {
			return err
		}
		return identifyAgain(tx, *event)
	}, activity.EventsOfInstall(install.AccountID, install.ID, install.DeviceID, since)...)
	if err != nil {
		return false, err
	}
	return done, settleReferral(tx, &install)
}

// credited returns an event with the credit that the stored rows give it. If
// what it took its credit from is gone, it keeps that credit.
func credited(q storage.Querier, event activity.Event) (activity.Event, error) {
	event, err := withoutLaterCauses(q, event)
	if err != nil {
		return event, err
	}
	parent, err := activity.ParentEvent(q, event)
	if err != nil {
		return event, err
	}
	if parent != nil {
		if err := deferToPurchase(q, &event, *parent); err != nil {
			return event, err
		}
		inherit(&event, *parent)
		return followPurchaser(q, event, *parent)
	}
	install, err := installOf(q, event, true)
	if err != nil {
		return event, err
	}
	if install != nil {
		own := creditOf(*install)
		own.Basis = event.Basis
		if own.IsEarned() || !event.ByCustomer {
			event.Credit = own
		}
		event.InstallID, event.Platform = own.InstallID, own.Platform
	}
	return followCustomer(q, event)
}

func creditOf(install installs.Install) activity.Credit {
	credit := activity.Credit{InstallID: storage.Text(install.ID), Platform: installs.PlatformOf(install.OS)}
	if install.Matched {
		credit.MatchedLinkSeq = install.MatchedLinkSeq
		credit.MatchedSlug = install.MatchedSlug
		credit.MatchedClickID = install.MatchedClickID
	} else {
		credit.AdCampaignSeq = install.AdCampaignSeq
	}
	return credit
}

// installOf returns the install that an event's batch named, else its device's, or nil.
func installOf(q storage.Querier, event activity.Event, creditedFirst bool) (*installs.Install, error) {
	switch event.Basis {
	case activity.ByInstall:
		return storage.Optional(installs.ByID(q, event.AccountID, string(event.InstallID)))
	case activity.ByDevice:
		return installs.InUse(q, event.AccountID, event.DeviceID, event.CreatedAt, creditedFirst)
	}
	return nil, nil
}

// recreditEvent returns the event as it now is, or nil if it is gone.
func recreditEvent(tx *storage.Tx, seq int64, generations int) (*activity.Event, error) {
	return recreditWith(tx, seq, generations, credited)
}

func recreditWith(
	tx *storage.Tx, seq int64, generations int, credit func(storage.Querier, activity.Event) (activity.Event, error),
) (*activity.Event, error) {
	stored, err := activity.EventBySeq(tx, seq)
	if stored == nil {
		return nil, err
	}
	changed, err := credit(tx, *stored)
	if err != nil {
		return nil, err
	}
	return &changed, replaceCredit(tx, *stored, changed, generations)
}

// replaceCredit is also for an event that stays as it is, since its install or its customer may not have.
func replaceCredit(tx *storage.Tx, stored, changed activity.Event, generations int) error {
	if !reflect.DeepEqual(stored, changed) {
		if err := saveEvent(tx, stored, changed); err != nil {
			return err
		}
	}
	return followEvent(tx, stored, changed, generations)
}

// followEvent brings into line what follows from an event that has been saved. For a new one, stored is the zero value.
func followEvent(tx *storage.Tx, stored, event activity.Event, generations int) error {
	if err := followPayment(tx, stored, event); err != nil { // before its renewals follow it
		return err
	}
	moved, err := keepOrigins(tx, stored, event)
	if err != nil {
		return err
	}
	if moved || !reflect.DeepEqual(stored, event) {
		if err := webhooks.EventChanged(tx, stored, event); err != nil {
			return err
		}
		if err := passOnCredit(tx, event, generations); err != nil {
			return err
		}
	}
	if err := keepTouch(tx, stored, event); err != nil {
		return err
	}
	if stored.TouchKey() == event.TouchKey() && stored.DeviceID == event.DeviceID && stored.CreatedAt == event.CreatedAt {
		return nil
	}
	if err := followIdentify(tx, stored); err != nil {
		return err
	}
	return followIdentify(tx, event)
}

func passOnCredit(tx *storage.Tx, purchase activity.Event, generations int) error {
	if generations == 0 || purchase.TransactionType != activity.Purchase {
		return nil
	}
	walk := rowWalk{Seq: purchase.Seq, Generations: generations}
	follow := func(tx *storage.Tx, _ int64, walk *rowWalk) (bool, error) {
		return followPurchase(tx, purchase, walk)
	}
	_, err := purchasesChildren.Begin(tx, purchase.AccountID, walk.key(), &walk, follow)
	return err
}

func resumePurchase(tx *storage.Tx, _ int64, walk *rowWalk) (done bool, err error) {
	purchase, err := activity.EventBySeq(tx, walk.Seq)
	if purchase == nil {
		return true, err
	}
	return followPurchase(tx, *purchase, walk)
}

func followPurchase(tx *storage.Tx, purchase activity.Event, walk *rowWalk) (done bool, err error) {
	return backlog.Walk(tx, &walk.Position, func(seq int64) error {
		_, err := recreditEvent(tx, seq, walk.Generations-1)
		return err
	}, activity.ChildEvents(purchase)...)
}
