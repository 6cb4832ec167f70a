package appstore

import (
	"cmp"
	"errors"
	"fmt"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/links"
	"tapline/storage/revenue"
)

// Notification is a verified message from the App Store.
type Notification struct {
	ID            string
	Type, Subtype storage.Text
	SignedAt      storage.Time
	Subject
	Transaction *Transaction // nil for a kind that has none
}

// Subject is the app that a notification is about.
type Subject struct {
	BundleID    storage.Text `json:"bundleId"`
	AppleID     int64        `json:"appAppleId"`
	Environment storage.Text `json:"environment"`
}

// Notification verifies a signed payload, and everything signed inside it.
func (v Verifier) Notification(jws string) (Notification, error) {
	var payload struct {
		ID         string       `json:"notificationUUID"`
		Type       storage.Text `json:"notificationType"`
		Subtype    storage.Text `json:"subtype"`
		SignedDate int64        `json:"signedDate"`
		Data       struct {
			Subject
			Transaction string `json:"signedTransactionInfo"`
			Renewal     string `json:"signedRenewalInfo"`
		} `json:"data"`
		// One of these can stand in place of Data.
		Summary          Subject `json:"summary"`
		ExternalPurchase Subject `json:"externalPurchaseToken"`
		AppData          Subject `json:"appData"`
	}
	if err := v.open(jws, &payload); err != nil {
		return Notification{}, err
	}
	n := Notification{
		ID: payload.ID, Type: payload.Type, Subtype: payload.Subtype, SignedAt: storage.Time(payload.SignedDate),
		Subject: cmp.Or(payload.Data.Subject, payload.Summary, payload.ExternalPurchase, payload.AppData),
	}
	if payload.Data.Renewal != "" {
		if err := v.open(payload.Data.Renewal, &struct{}{}); err != nil {
			return n, fmt.Errorf("holds renewal info that %w", err)
		}
	}
	if payload.Data.Transaction == "" {
		return n, nil
	}
	transaction, err := v.Transaction(payload.Data.Transaction)
	if err != nil {
		return n, fmt.Errorf("holds a transaction that %w", err)
	} else if transaction.BundleID != n.BundleID || transaction.Environment != n.Environment {
		return n, errors.New("holds a transaction of another app or environment")
	}
	n.Transaction = &transaction
	return n, nil
}

// IsFor reports whether the subject is an app. Apple's number for the app is
// known only in production, and only if the app's store URL holds it.
func (s Subject) IsFor(app links.App) bool {
	listed := app.StoreID()
	if s.Environment == activity.Production && s.AppleID != 0 && listed != 0 && listed != s.AppleID {
		return false
	}
	return s.BundleID != "" && s.BundleID == app.IOSBundleID
}

// Effect is a transaction type, revenue.Reversal, or "" if no money moves.
func (n Notification) Effect() storage.Text {
	if n.Transaction == nil || n.Transaction.IsShared() {
		return ""
	}
	switch {
	case n.Type == "SUBSCRIBED", n.Type == "DID_RENEW", n.Type == "ONE_TIME_CHARGE", n.isUpgrade(),
		n.Type == "OFFER_REDEEMED" && n.Subtype != "DOWNGRADE": // a downgrade waits for the next renewal
		return activity.Purchase
	case n.Type == "REFUND_REVERSED":
		return revenue.Reversal
	case n.Type == "DID_CHANGE_RENEWAL_STATUS" && n.Subtype == "AUTO_RENEW_DISABLED":
		return activity.Cancel
	case n.Type == "REFUND", n.Transaction.isRefunded():
		return activity.Refund
	}
	return ""
}

func (n Notification) isUpgrade() bool {
	return n.Subtype == "UPGRADE" && (n.Type == "DID_CHANGE_RENEWAL_PREF" || n.Type == "OFFER_REDEEMED")
}

// Sale is what a notification that has an Effect says of its transaction.
func (n Notification) Sale() activity.EventReport {
	sale := activity.EventReport{TransactionType: n.Effect()}
	n.Transaction.Confirm(&sale)
	sale.Terms.IsUpgrade = n.isUpgrade()
	sale.Terms.IsRenewal = sale.Terms.IsRenewal || n.Type == "DID_RENEW"
	return sale
}
