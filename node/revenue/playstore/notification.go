package playstore

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

const (
	maxIDLength   = 128 // what an event keeps of an order id or a purchase token
	partialRefund = 2

	// Pub/Sub keeps a message for a month at most. One that is dated far earlier was copied from an example.
	maxAge = 365 * 24 * time.Hour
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

// ErrNoMessage is for a request that is no push of Pub/Sub's.
var ErrNoMessage = errors.New("message must have a messageId, and data that is JSON in base64")

var errUnreadable = errors.New("the message's data is not a notification in base64")

// Message is what a Pub/Sub push carries.
type Message struct {
	Data string `json:"data"` // JSON, in base64
	ID   string `json:"messageId"`

	Attributes map[string]string `json:"attributes,omitempty"`
}

// Notification is a message of Play's.
type Notification struct {
	revenue.Notification
	Package storage.Text
	Token   revenue.PlayToken // what it says of its purchase token
}

type detail struct {
	Kind       int    `json:"notificationType"`
	Token      string `json:"purchaseToken"`
	OrderID    string `json:"orderId"`
	RefundType int    `json:"refundType"`
	testMark
}

// testMark is not in Google's reference for notifications. A relay that looks the purchase
// up can add it, as a flag or as the empty object of the Developer API.
type testMark struct {
	Snake  any `json:"is_test_purchase"`
	Camel  any `json:"isTestPurchase"`
	Object any `json:"testPurchase"`
}

func (m testMark) isSet() bool {
	return slices.ContainsFunc([]any{m.Snake, m.Camel, m.Object}, func(value any) bool {
		_, isObject := value.(map[string]any)
		return isObject || value == true || value == "true"
	})
}

// Read returns a message's notification.
func (m Message) Read(received storage.Time) (n Notification, err error) {
	var data struct {
		Package      storage.Text    `json:"packageName"`
		Time         json.RawMessage `json:"eventTimeMillis"`
		Subscription *detail         `json:"subscriptionNotification"`
		OneTime      *detail         `json:"oneTimeProductNotification"`
		Voided       *detail         `json:"voidedPurchaseNotification"`
		Test         *struct{}       `json:"testNotification"`
		testMark
	}
	if m.ID == "" || len(m.ID) > maxIDLength {
		return n, ErrNoMessage
	}
	text, err := base64.StdEncoding.DecodeString(m.Data)
	if err != nil || json.Unmarshal(text, &data) != nil {
		return n, errUnreadable
	}
	n.Store, n.ID, n.Package, n.SentAt = activity.Play, m.ID, data.Package, eventTime(data.Time, received)
	describe := func(family storage.Text, d *detail, k kind) {
		n.Type, n.Subtype, n.Effect = family, cmp.Or(k.name, storage.Text(strconv.Itoa(d.Kind))), k.effect
		n.TransactionID = storage.Text(storage.Cut(d.OrderID, maxIDLength))
		n.PurchaseToken = storage.Text(storage.Cut(d.Token, maxIDLength))
		if n.Token.IsTest = data.isSet() || d.isSet() || m.Attributes["is_test_purchase"] == "true"; n.Token.IsTest {
			n.Environment = activity.Sandbox
		}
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
	switch n.Subtype {
	case "RENEWED", "RECOVERED":
		n.Token.Renewals, n.Token.RenewedAt = 1, n.SentAt
	case "REVOKED":
		n.Token.RevokedAt = n.SentAt
	case "FULL_REFUND":
		n.Token.Voided = activity.RenewalNumber(n.TransactionID)
	}
	return n, nil
}

// Google's reference has a number where its messages have a string.
func eventTime(sent json.RawMessage, received storage.Time) storage.Time {
	millis, err := strconv.ParseInt(strings.Trim(string(sent), `"`), 10, 64)
	if err != nil || storage.Time(millis) < received.Add(-maxAge) {
		return received
	}
	return min(storage.Time(millis), received)
}
