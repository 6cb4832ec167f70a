package ingest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/backlog"
)

// A customer, a device or an account can have any number of events. Migration 0130 queues the first and the last kind too.
const (
	customersEvents = backlog.Kind[customerWalk]("activity.customer")
	unnamedEvents   = backlog.Kind[unnamedWalk]("activity.unnamed")
	earlierEvents   = backlog.Kind[backlog.Position]("activity.earlier")
)

// customerWalk is how far a customer's events have been credited again.
type customerWalk struct {
	CustomerID storage.Text
	// Digest is of the first touches that the walk began with. Once they change, a newer walk does its work.
	Digest   string `json:",omitzero"`
	Position backlog.Position
}

// recreditCustomer does nothing while the customer's first touches have a digest.
func recreditCustomer(tx *storage.Tx, accountID int64, customerID storage.Text, unless string) error {
	digest, err := firstTouchesDigest(tx, accountID, customerID)
	if err != nil || digest == unless {
		return err
	}
	_, err = customersEvents.Begin(tx, accountID, digest, &customerWalk{CustomerID: customerID, Digest: digest}, walkCustomer)
	return err
}

func resumeCustomer(tx *storage.Tx, accountID int64, walk *customerWalk) (done bool, err error) {
	digest, err := firstTouchesDigest(tx, accountID, walk.CustomerID)
	if err != nil || walk.Digest != "" && walk.Digest != digest {
		return true, err
	}
	return walkCustomer(tx, accountID, walk)
}

func walkCustomer(tx *storage.Tx, accountID int64, walk *customerWalk) (done bool, err error) {
	return followEach(tx, &walk.Position, activity.EventsOfCustomer(accountID, walk.CustomerID)...)
}

func firstTouchesDigest(q storage.Querier, accountID int64, customerID storage.Text) (string, error) {
	touches, err := activity.FirstTouchesOf(q, accountID, customerID)
	if err != nil {
		return "", err
	}
	for i := range touches {
		touches[i].InstallID = "" // which an erasure of the device clears, and begins no walk
	}
	encoded, err := json.Marshal([]any{customerID, touches})
	return fmt.Sprintf("%x", sha256.Sum256(encoded)), err
}

// unnamedWalk is how far the conversions around an identify have been given their customer.
type unnamedWalk struct {
	InstallID, DeviceID storage.Text
	Since               storage.Time
	Position            backlog.Position
}

// followIdentify is for an identify that has come to an install or a device, or has left it.
func followIdentify(tx *storage.Tx, identify activity.Event) error {
	if identify.Type != activity.Identify || identify.InstallID == "" && identify.DeviceID == "" {
		return nil
	}
	since := identify.CreatedAt
	if repeats, err := activity.RepeatsIdentify(tx, identify); err != nil {
		return err
	} else if !repeats {
		since = since.Add(-signInGrace)
	}
	if maybe, err := activity.MayHaveUnnamedSince(tx, identify.AccountID, since); err != nil || !maybe {
		return err
	}
	walk := unnamedWalk{InstallID: identify.InstallID, DeviceID: identify.DeviceID, Since: since}
	key := fmt.Sprintf("%q %q", walk.InstallID, walk.DeviceID)
	unfinished, err := unnamedEvents.Unfinished(tx, identify.AccountID, key)
	if err != nil {
		return err
	} else if unfinished != nil {
		walk.Since = min(walk.Since, unfinished.Since)
	}
	_, err = unnamedEvents.Begin(tx, identify.AccountID, key, &walk, walkUnnamed)
	return err
}

func walkUnnamed(tx *storage.Tx, accountID int64, walk *unnamedWalk) (done bool, err error) {
	return followEach(tx, &walk.Position, activity.UnnamedSince(accountID, walk.InstallID, walk.DeviceID, walk.Since)...)
}

// walkEarlier is for the events of a release in which credit did not follow the customer.
func walkEarlier(tx *storage.Tx, accountID int64, from *backlog.Position) (done bool, err error) {
	return followEach(tx, from, activity.EventsToFollow(accountID))
}

// followEach leaves each event the credit that is its own, which an import may have given it.
func followEach(tx *storage.Tx, from *backlog.Position, ranges ...backlog.Range) (done bool, err error) {
	follow := func(q storage.Querier, event activity.Event) (activity.Event, error) {
		if event.Basis == activity.ByPurchase {
			return credited(q, event)
		}
		return followCustomer(q, event)
	}
	return backlog.Walk(tx, from, func(seq int64) error {
		_, err := recreditWith(tx, seq, generations, follow)
		return err
	}, ranges...)
}
