package activity

import (
	"errors"
	"time"

	"tapline/storage"
	"tapline/storage/customers"
	"tapline/storage/events"
	"tapline/storage/referrals"
	"tapline/storage/rollups"
)

const (
	// A first identify on an older install is no signup.
	signupWindow = 30 * 24 * time.Hour

	automaticSignup storage.JSON = `{"auto":true,"source":"identify"}`
)

// identify takes a newly stored identify into its customer.
func identify(tx *storage.Tx, event events.Event, profile customers.Profile) error {
	stored, err := customers.ByID(tx, event.AccountID, event.CustomerID)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	customer := stored
	customer.AccountID, customer.ID = event.AccountID, event.CustomerID
	customer.Identified(profile, event.CreatedAt)
	return linkInstall(tx, stored, customer, event, customer.CreatedAt != stored.CreatedAt)
}

// identifyAgain is for an identify whose install has arrived or changed.
func identifyAgain(tx *storage.Tx, event events.Event) error {
	customer, err := storage.Optional(customers.ByID(tx, event.AccountID, event.CustomerID))
	if customer == nil {
		return err
	}
	return linkInstall(tx, *customer, *customer, event, event.CreatedAt == customer.CreatedAt)
}

// linkInstall saves a customer with what the install of one identify means:
// their first install and, if the identify is their first, a signup.
func linkInstall(tx *storage.Tx, stored, customer customers.Customer, event events.Event, first bool) error {
	install, err := installOf(tx, event, false)
	if err != nil {
		return err
	}
	if install != nil && (first || customer.FirstInstallID == "" || event.CreatedAt < customer.FirstInstallAt) {
		customer.FirstInstallID, customer.FirstInstallAt = storage.Text(install.ID), event.CreatedAt
	}
	if first {
		customer.SignedUp = install != nil && !install.IsReinstall && event.CreatedAt.Sub(install.CreatedAt) <= signupWindow
	}
	if err := customers.Save(tx, stored, customer); err != nil {
		return err
	}
	switch {
	case first && customer.SignedUp && (!stored.SignedUp || customer.CreatedAt != stored.CreatedAt):
		_, err = store(tx, signupLead(event))
	case stored.SignedUp && !customer.SignedUp:
		err = retractSignup(tx, signupLead(event))
	default:
		return nil
	}
	if err != nil {
		return err
	}
	// Any number can sign up on one install, and a later one leaves its referral as it is.
	if stored.Seq == 0 {
		referral, err := referrals.OfInstall(tx, event.AccountID, string(customer.FirstInstallID))
		if err != nil || referral != nil && referral.CreatedAt <= customer.CreatedAt {
			return err
		}
	}
	return settleReferrals(tx, event.AccountID, stored.FirstInstallID, customer.FirstInstallID)
}

func signupLead(identify events.Event) events.Event {
	lead := identify
	lead.Seq, lead.Report = 0, events.Report{
		ID: storage.NewID(), Type: events.Lead, Name: events.Signup, Metadata: automaticSignup,
		CustomerID: identify.CustomerID, SessionID: identify.SessionID, ClientTimestamp: identify.ClientTimestamp,
	}
	return lead
}

// retractSignup is for a customer who turns out to have been known already.
func retractSignup(tx *storage.Tx, lead events.Event) error {
	found, err := events.Duplicated(tx, lead.AccountID, lead.Report)
	if err != nil || len(found) == 0 || found[0].Metadata != automaticSignup {
		return err
	}
	return rollups.Changing(tx, rollups.Events, found[0].Seq, func() error { return events.Delete(tx, rollups.Events.Table(), found[0].Seq) })
}
