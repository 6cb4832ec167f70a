package ingest

import (
	"errors"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/reports"
)

const (
	// A first identify on an older install is no signup.
	signupWindow = 30 * 24 * time.Hour

	automaticSignup storage.JSON = `{"auto":true,"source":"identify"}`
)

// identify takes a newly stored identify into its customer.
func identify(tx *storage.Tx, event activity.Event, profile activity.Profile) error {
	stored, err := activity.CustomerByID(tx, event.AccountID, event.CustomerID)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	customer := stored
	customer.AccountID, customer.ID = event.AccountID, event.CustomerID
	customer.Identified(profile, event.CreatedAt)
	return linkInstall(tx, stored, customer, event, customer.CreatedAt != stored.CreatedAt)
}

// identifyAgain is for an identify whose install has arrived or changed.
func identifyAgain(tx *storage.Tx, event activity.Event) error {
	customer, err := storage.Optional(activity.CustomerByID(tx, event.AccountID, event.CustomerID))
	if customer == nil {
		return err
	}
	return linkInstall(tx, *customer, *customer, event, event.CreatedAt == customer.CreatedAt)
}

// linkInstall saves a customer with what the install of one identify means:
// their first install and, if the identify is their first, a signup.
func linkInstall(tx *storage.Tx, stored, customer activity.Customer, event activity.Event, first bool) error {
	install, err := installOf(tx, event, false)
	if err != nil {
		return err
	}
	if install != nil && (first || customer.FirstInstallID == "" || event.CreatedAt < customer.FirstInstallAt) {
		customer.FirstInstallID, customer.FirstInstallAt = storage.Text(install.ID), event.CreatedAt
	}
	if first {
		customer.SignedUp = install != nil && install.IsFirst() && event.CreatedAt.Sub(install.CreatedAt) <= signupWindow
	}
	if err := activity.SaveCustomer(tx, stored, customer); err != nil {
		return err
	}
	switch {
	case first && customer.SignedUp && (!stored.SignedUp || customer.CreatedAt != stored.CreatedAt):
		_, err = storeEvent(tx, signupLead(event))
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
		referral, err := activity.ReferralOfInstall(tx, event.AccountID, string(customer.FirstInstallID))
		if err != nil || referral != nil && referral.CreatedAt <= customer.CreatedAt {
			return err
		}
	}
	return settleReferrals(tx, event.AccountID, stored.FirstInstallID, customer.FirstInstallID)
}

func signupLead(identify activity.Event) activity.Event {
	lead := identify
	lead.Seq, lead.EventReport = 0, activity.EventReport{
		ID: storage.NewID(), Type: activity.Lead, Name: activity.Signup, Metadata: automaticSignup,
		CustomerID: identify.CustomerID, SessionID: identify.SessionID, ClientTimestamp: identify.ClientTimestamp,
	}
	return lead
}

// retractSignup is for a customer who turns out to have been known already.
func retractSignup(tx *storage.Tx, lead activity.Event) error {
	found, err := activity.DuplicatedEvents(tx, lead.AccountID, lead.EventReport)
	if err != nil || len(found) == 0 || found[0].Metadata != automaticSignup {
		return err
	}
	return reports.Changing(tx, reports.Events, found[0].Seq, func() error {
		return activity.DeleteEvent(tx, reports.Events.Table(), found[0].Seq)
	})
}
