package playstore

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strconv"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

const (
	maxIDLength   = 128 // what an event keeps of an order id or a purchase token
	partialRefund = 2
)

type kind struct{ name, effect storage.Text }

var (
	subscriptionKinds = map[int]kind{
		1: {"RECOVERED", ""}, 2: {"RENEWED", ""}, 3: {"CANCELED", activity.Cancel},
		4: {"PURCHASED", activity.Purchase}, 5: {"ON_HOLD", ""},
		6: {"IN_GRACE_PERIOD", ""}, 7: {"RESTARTED", ""}, 12: {"REVOKED", activity.Refund}, 13: {"EXPIRED", ""},
	}
	oneTimeKinds = map[int]kind{1: {"PURCHASED", activity.Purchase}, 2: {"CANCELED", ""}}
)

// Message is what a Pub/Sub push carries.
type Message struct {
	Data string `json:"data"` // JSON, in base64
	ID   string `json:"messageId"`
}

type detail struct {
	Kind       int    `json:"notificationType"`
	Token      string `json:"purchaseToken"`
	OrderID    string `json:"orderId"`
	RefundType int    `json:"refundType"`
}

// Read returns a message's notification, and the package that it is about.
func (m Message) Read() (n revenue.Notification, packageName storage.Text, err error) {
	var data struct {
		Package      storage.Text `json:"packageName"`
		Subscription *detail      `json:"subscriptionNotification"`
		OneTime      *detail      `json:"oneTimeProductNotification"`
		Voided       *detail      `json:"voidedPurchaseNotification"`
		Test         *struct{}    `json:"testNotification"`
	}
	text, err := base64.StdEncoding.DecodeString(m.Data)
	if err != nil || json.Unmarshal(text, &data) != nil || m.ID == "" || len(m.ID) > maxIDLength {
		return n, "", errors.New("message must have a messageId, and data that is JSON in base64")
	}
	n.Store, n.ID = activity.Play, m.ID
	describe := func(family storage.Text, d *detail, k kind) {
		n.Type, n.Subtype, n.Effect = family, cmp.Or(k.name, storage.Text(strconv.Itoa(d.Kind))), k.effect
		n.TransactionID = storage.Text(storage.Cut(d.OrderID, maxIDLength))
		n.PurchaseToken = storage.Text(storage.Cut(d.Token, maxIDLength))
	}
	switch {
	case data.Subscription != nil:
		describe("SUBSCRIPTION", data.Subscription, subscriptionKinds[data.Subscription.Kind])
	case data.OneTime != nil:
		describe("ONE_TIME_PRODUCT", data.OneTime, oneTimeKinds[data.OneTime.Kind])
	case data.Voided != nil && data.Voided.RefundType == partialRefund:
		// Play does not say how much, and sends a full refund once the rest is returned.
		describe("VOIDED_PURCHASE", data.Voided, kind{"PARTIAL_REFUND", ""})
	case data.Voided != nil:
		describe("VOIDED_PURCHASE", data.Voided, kind{"FULL_REFUND", activity.Refund})
	case data.Test != nil:
		n.Type = revenue.TestType
	}
	return n, data.Package, nil
}
