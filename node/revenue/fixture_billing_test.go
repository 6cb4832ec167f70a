package revenue_test

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"testing"
	"time"

	"tapline/testenv"
	"tapline/testenv/apitest"
)

const signingSecret = "whsec_0123456789abcdef"

// till is an orchard that RevenueCat and Stripe report to. Its customer ada has been identified on the install.
type till struct {
	*orchard
	revenueCatURL, authorization, stripeURL string
}

func openTill(t *testing.T) *till { return connect(start(t)) }

func connect(o *orchard) *till {
	revenueCat := o.Owner.Put("integrations/revenuecat", nil).Want(http.StatusOK)
	stripe := o.Owner.Put("integrations/stripe", object{"signing_secret": signingSecret}).Want(http.StatusOK)
	s := &till{o, pathOf(revenueCat.Field("url")), revenueCat.Field("authorization"), pathOf(stripe.Field("url"))}
	s.identify("ada")
	return s
}

func (s *till) identify(customer string) {
	s.t.Helper()
	events := []object{{"type": "identify", "customer_id": customer}}
	s.SDK.Post("events", object{"device_id": "phone", "install_id": s.installID, "events": events}).Has("accepted", 1)
	s.Settle()
}

func overlaid(base object, changes ...object) object {
	for _, change := range changes {
		maps.Copy(base, change)
	}
	return base
}

// revenueCat reports ada's purchase of 10 euros in the App Store, but for the changes.
func (s *till) revenueCat(kind, transaction string, changes ...object) apitest.Response {
	s.t.Helper()
	now := s.Clock().UnixMilli()
	event := overlaid(object{
		"id": rand.Text(), "type": kind, "event_timestamp_ms": now, "purchased_at_ms": now, "app_user_id": "ada",
		"transaction_id": transaction, "original_transaction_id": transaction, "product_id": "pro", "period_type": "NORMAL",
		"store": "APP_STORE", "environment": "PRODUCTION", "currency": "EUR", "price": 11, "price_in_purchased_currency": 10,
		"tax_percentage": 0.1, "commission_percentage": 0.3,
	}, changes...)
	return s.Visitor().With("Authorization", s.authorization).Post(s.revenueCatURL, object{"event": event})
}

var refunded = object{"cancel_reason": "CUSTOMER_SUPPORT", "price": -11, "price_in_purchased_currency": -10}

func stripeSignature(body, secret string, at time.Time) string {
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "%d.%s", at.Unix(), body)
	return fmt.Sprintf("t=%d,v1=%x", at.Unix(), mac.Sum(nil))
}

func (s *till) stripeBody(kind string, about object, changes ...object) string {
	event := object{"id": "evt_" + rand.Text(), "type": kind, "created": s.Clock().Unix(), "livemode": true}
	event["data"] = object{"object": overlaid(object{"currency": "eur"}, about)}
	return string(testenv.Must(json.MarshalIndent(overlaid(event, changes...), "", "  ")))
}

func (s *till) stripe(kind string, about object, changes ...object) apitest.Response {
	s.t.Helper()
	body := s.stripeBody(kind, about, changes...)
	signed := s.Visitor().With("Stripe-Signature", stripeSignature(body, signingSecret, s.Clock()))
	return signed.Post(s.stripeURL, body).Want(http.StatusOK)
}

// server reports a conversion with the account's key, and names no device.
func (s *till) server(conversion object) {
	s.t.Helper()
	conversion = overlaid(object{"type": "conversion", "currency": "EUR"}, conversion)
	s.Owner.Post("events", object{"events": []object{conversion}}).Want(http.StatusOK)
	s.Settle()
}

// wantSales checks the conversions whose transaction id holds a mark, by id and type.
func (s *till) wantSales(mark, columns string, want ...string) {
	s.t.Helper()
	from := "events WHERE instr(transaction_id, ?) ORDER BY transaction_id, transaction_type"
	if got := s.Lines(columns, from, mark); !slices.Equal(got, want) {
		s.t.Errorf("the sales of %s have the %s\n got %q\nwant %q", mark, columns, got, want)
	}
}

// inEveryOrder plays the steps in each order, each time with a new mark to put into its ids.
// Of five steps it plays 24 orders of the 120, in which any four steps come in each of theirs.
func inEveryOrder(steps []func(mark string), check func(mark string)) (times int) {
	var play func(order []int)
	play = func(order []int) {
		for i := range steps {
			if !slices.Contains(order, i) {
				play(append(slices.Clip(order), i))
			}
		}
		if len(order) < len(steps) || len(steps) > 4 && !isCovering(order) {
			return
		}
		mark := "x"
		for _, i := range order {
			mark += fmt.Sprint(i)
		}
		for _, i := range order {
			steps[i](mark + "x")
		}
		check(mark + "x")
		times++
	}
	play(nil)
	return times
}

// isCovering picks Levenshtein's perfect deletion code: each order of all steps but one is in exactly one that it picks.
func isCovering(order []int) bool {
	var descents int
	for i := 1; i < len(order); i++ {
		if order[i-1] > order[i] {
			descents += i
		}
	}
	return descents%len(order) == 0
}
