package activity

import (
	"reflect"
	"strings"

	"tapline/storage"
	"tapline/storage/events"
	"tapline/storage/installs"
)

// Credit passes from a first purchase to its renewals, and on to their refunds.
// The limit keeps a made-up chain of purchases from holding up the writer.
const generations = 3

// InstallChanged brings events, customers and the referral into line with an
// install. Call it after storing one, and after changing its credit or flags.
func InstallChanged(tx *storage.Tx, accountID int64, installID string) error {
	install, err := installs.ByID(tx, accountID, installID)
	if err != nil {
		return err
	}
	affected, err := events.OfInstall(tx, accountID, installID, install.DeviceID, install.CreatedAt.Add(-installs.HeadStart))
	if err != nil {
		return err
	}
	for _, seq := range affected {
		event, err := recredit(tx, seq, generations)
		if err == nil && event != nil && event.Type == events.Identify {
			err = identifyAgain(tx, *event)
		}
		if err != nil {
			return err
		}
	}
	if err := settleReferral(tx, accountID, storage.Text(installID)); err != nil {
		return err
	}
	return rejudgeNetwork(tx, accountID, install.IPHash, install.CreatedAt)
}

// credited returns an event with the credit that the stored rows give it. If
// what it took its credit from is gone, it keeps that credit.
func credited(q storage.Querier, event events.Event) (events.Event, error) {
	parent, err := events.Parent(q, event)
	if err != nil {
		return event, err
	}
	if parent != nil {
		inherit(&event, *parent)
		return event, nil
	}
	install, err := installOf(q, event, true)
	if install == nil {
		return event, err
	}
	event.Credit = events.Credit{Basis: event.Basis, InstallID: storage.Text(install.ID)}
	if os := strings.ToLower(string(install.OS)); os == "ios" || os == "android" {
		event.Platform = storage.Text(os)
	}
	if install.Matched {
		event.MatchedLinkSeq, event.MatchedSlug, event.MatchedClickID = install.MatchedLinkSeq, install.MatchedSlug, install.MatchedClickID
	}
	return event, nil
}

// installOf returns the install that an event's batch named, else its device's, or nil.
func installOf(q storage.Querier, event events.Event, creditedFirst bool) (*installs.Install, error) {
	switch event.Basis {
	case events.ByInstall:
		return storage.Optional(installs.ByID(q, event.AccountID, string(event.InstallID)))
	case events.ByDevice:
		return installs.InUse(q, event.AccountID, event.DeviceID, event.CreatedAt, creditedFirst)
	}
	return nil, nil
}

// recredit returns the event as it now is, or nil if it is gone.
func recredit(tx *storage.Tx, seq int64, generations int) (*events.Event, error) {
	stored, err := events.BySeq(tx, seq)
	if stored == nil {
		return nil, err
	}
	changed, err := credited(tx, *stored)
	if err != nil || reflect.DeepEqual(*stored, changed) {
		return stored, err
	}
	if err := save(tx, *stored, changed); err != nil {
		return nil, err
	}
	return &changed, passOnCredit(tx, changed, generations)
}

func passOnCredit(tx *storage.Tx, purchase events.Event, generations int) error {
	if generations == 0 {
		return nil
	}
	children, err := events.Children(tx, purchase)
	if err != nil {
		return err
	}
	for _, seq := range children {
		if _, err := recredit(tx, seq, generations-1); err != nil {
			return err
		}
	}
	return nil
}
