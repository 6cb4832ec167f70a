package ingest

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/webhooks"
)

// A first payment is announced by whichever comes last: the payment, its customer's name on it, or their referral.
// One that had met its referral before, as in an import, is no news, and a renewal must not make it so.

// followPayment is for an event that has been saved. For a new one, stored is the zero value.
func followPayment(tx *storage.Tx, stored, event activity.Event) error {
	wasTheirs := stored.IsCharge() && stored.CustomerID == event.CustomerID
	if wasTheirs && event.IsCharge() && stored.Environment == event.Environment && stored.CreatedAt == event.CreatedAt {
		return nil
	}
	if stored.IsCharge() && !wasTheirs {
		if err := followPayer(tx, stored, false); err != nil {
			return err
		}
	}
	if !wasTheirs && !event.IsCharge() {
		return nil
	}
	return followPayer(tx, event, !wasTheirs)
}

func followPayer(tx *storage.Tx, event activity.Event, isNew bool) error {
	if event.CustomerID == "" {
		return nil
	}
	referral, err := activity.ReferralOfReferee(tx, event.AccountID, event.CustomerID)
	if referral == nil {
		return err
	}
	return settleFirstPayment(tx, *referral, event, func(first activity.Event) bool { return isNew && first.Seq == event.Seq })
}

// followReferral is for a referral that has replaced was. Either can be nil.
func followReferral(tx *storage.Tx, was, referral *activity.Referral) error {
	if referral == nil || was != nil && was.RefereeID == referral.RefereeID && was.Status == referral.Status {
		return nil
	}
	return settleFirstPayment(tx, *referral, activity.Event{}, func(activity.Event) bool { return true })
}

// settleFirstPayment takes the event that has changed, if one has.
func settleFirstPayment(tx *storage.Tx, referral activity.Referral, changed activity.Event, isNews func(activity.Event) bool) error {
	stored, err := activity.FirstPaymentOf(tx, referral.AccountID, referral.RefereeID)
	if err != nil {
		return err
	}
	first, err := activity.EarliestPayment(tx, referral.AccountID, referral.RefereeID, changed.Seq)
	if err != nil {
		return err
	}
	noted := stored
	if string(noted.EventID) == changed.ID {
		noted.EventID, noted.PaidAt = "", 0
	}
	if first != nil && (noted.PaidAt == 0 || first.CreatedAt < noted.PaidAt) { // retention may have blanked an earlier one
		noted.EventID, noted.PaidAt = storage.Text(first.ID), first.CreatedAt
	}
	if first != nil && !noted.Announced && referral.Status == activity.ReferralConverted {
		if noted.Announced = true; isNews(*first) {
			if err := webhooks.QueueReferralPaid(tx, referral, *first); err != nil {
				return err
			}
		}
	}
	return activity.SaveFirstPayment(tx, stored, noted)
}
