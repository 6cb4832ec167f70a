package revenue_test

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/auth"
	"tapline/storage/activity"
	"tapline/testenv"
	"tapline/testenv/pagetest"
)

func TestRevenueCatsSamples(t *testing.T) {
	files := testenv.Must(os.ReadDir(testenv.Sample(t, "paid/revenuecat")))
	s := openTill(t)
	effects := map[string]string{
		"initial-purchase": "4990000|USD|Production", "renewal": "7990000|EUR|Production",
		"refund": "-9990000|USD|Production", "refund-reversed": "5000000|USD|Production",
		"captured-stripe-trial-conversion": "9990000|USD|Sandbox",
	}
	for _, file := range files {
		name := strings.TrimSuffix(file.Name(), ".json")
		var body struct{ Event object }
		if err := json.Unmarshal([]byte(testenv.ReadSample(t, "paid/revenuecat/"+file.Name())), &body); err != nil {
			t.Fatal(err)
		}
		body.Event["id"], body.Event["product_id"] = name, name
		if id, _ := body.Event["transaction_id"].(string); id != "" && !strings.HasPrefix(name, "captured") {
			body.Event["transaction_id"], body.Event["original_transaction_id"] = name, name
		}
		sender := s.Visitor().With("Authorization", s.authorization)
		sender.Post(s.revenueCatURL, object{"event": body.Event}).Want(http.StatusOK)
		sender.Post(s.revenueCatURL, object{"event": body.Event}).Has("outcome", "duplicate")
		got := s.Lines("iif(transaction_type = 'refund', -revenue, revenue); currency; store_environment",
			"events WHERE revenue != 0 AND product_id = ?", name)
		if strings.Join(got, ",") != effects[name] {
			t.Errorf("%s gives %q, want %q", name, got, effects[name])
		}
		delete(effects, name)
	}
	if len(effects) > 0 {
		t.Errorf("there is no sample for %v", effects)
	}
	s.wantSales("si_", "trial; revenue_base", "started|0", "converted|0")
	s.wantSales("refund", "event_name; customer_id; proceeds", "refund|user_1234|5885109", "refund_reversed|1234567890|3440000")
	s.Owner.Get("analytics?start=2022-07-25&end=2022-07-25&group_by=none&event=revenue").Has("data.0.revenue", 7.99)
}

func TestRevenueCatTellsOfASubscriptionsLife(t *testing.T) {
	s := openTill(t)
	of := object{"original_transaction_id": "t1"}
	s.revenueCat("INITIAL_PURCHASE", "t1", object{"period_type": "TRIAL", "price": 0, "price_in_purchased_currency": 0})
	s.Advance(time.Minute)
	s.revenueCat("RENEWAL", "t2", of, object{"is_trial_conversion": true})
	s.Advance(time.Minute)
	s.revenueCat("RENEWAL", "t3", of, object{"purchased_at_ms": s.Clock().Add(day).UnixMilli()})
	s.revenueCat("CANCELLATION", "t3", of, object{"cancel_reason": "UNSUBSCRIBE"}).Has("outcome", "recorded")
	for _, kind := range strings.Fields(`PRODUCT_CHANGE EXPIRATION TRANSFER INVOICE_ISSUANCE TEMPORARY_ENTITLEMENT_GRANT
		UNCANCELLATION BILLING_ISSUE SUBSCRIPTION_PAUSED SUBSCRIPTION_EXTENDED SUBSCRIBER_ALIAS VIRTUAL_CURRENCY_TRANSACTION`) {
		s.revenueCat(kind, "t4", of).Has("outcome", "ignored")
	}
	s.revenueCat("RENEWAL", "t5", object{"is_family_share": true}).Has("outcome", "ignored")
	s.revenueCat("CANCELLATION", "t5", refunded, object{"is_family_share": true}).Has("outcome", "ignored")
	s.revenueCat("NON_RENEWING_PURCHASE", "t6", object{"store": "PROMOTIONAL"}).Has("outcome", "ignored")
	s.revenueCat("RENEWAL", "t7", object{"environment": "SANDBOX"}).Has("outcome", "recorded")
	s.wantRevenue(20)
	s.WantCount(0, `SELECT count(*) FROM events WHERE created_at > ?`, s.Clock().UnixMilli())

	s.revenueCat("CANCELLATION", "t2", of, refunded, object{"price": nil, "price_in_purchased_currency": nil})
	s.wantRevenue(10)
	s.wantSales("t", "transaction_type; trial; proceeds; reported_by; source",
		"purchase|started|0|revenuecat|store", "purchase|converted|6000000|revenuecat|store", "refund||6000000|revenuecat|store",
		"cancel|||revenuecat|store", "purchase||6000000|revenuecat|store", "purchase||6000000|revenuecat|store")
	s.Owner.Get("analytics?group_by=none&event=trials,purchases,payers,proceeds").
		Has("totals", `{"trials":1,"purchases":2,"payers":1,"proceeds":6}`)
}

func TestARefundAndItsReversalCancelOutInEveryOrder(t *testing.T) {
	s := openTill(t)
	at := func(minutes time.Duration) object {
		return object{"event_timestamp_ms": s.Clock().Add(-minutes * time.Minute).UnixMilli()}
	}
	steps := []func(string){
		func(mark string) { s.revenueCat("CANCELLATION", mark, refunded, at(2)).Want(http.StatusOK) },
		func(mark string) { s.revenueCat("REFUND_REVERSED", mark, at(1)).Want(http.StatusOK) },
		func(mark string) { s.revenueCat("INITIAL_PURCHASE", mark).Want(http.StatusOK) },
	}
	inEveryOrder(steps[:2], func(mark string) { s.wantSales(mark, "event_name") })
	s.wantRevenue(10 * inEveryOrder(steps, func(mark string) { s.wantSales(mark, "event_name", "purchase") }))
}

func TestTheAppAppleAndRevenueCatCountOnceInEveryOrder(t *testing.T) {
	testenv.Slow(t, "plays 24 orders")
	s := openTill(t)
	inEveryOrder([]func(string){
		func(mark string) {
			s.report(object{"store": "app_store", "transaction_id": mark, "revenue": 3})
			s.Settle()
		},
		func(mark string) { s.notify("SUBSCRIBED", mark, object{"price": 5000}).Want(http.StatusOK) },
		func(mark string) {
			s.revenueCat("INITIAL_PURCHASE", mark, object{"app_user_id": "theirs"}).Want(http.StatusOK)
		},
		func(mark string) { s.notify("REFUND", mark, object{"price": 5000}).Want(http.StatusOK) },
		func(mark string) { s.revenueCat("CANCELLATION", mark, refunded, object{"app_user_id": "theirs"}) },
	}, func(mark string) {
		s.wantSales(mark, "transaction_type; revenue; proceeds; reported_by; customer_id; matched_slug",
			"purchase|5000000|3000000|store|ada|pears", "refund|5000000|3000000|store|ada|pears")
	})
	s.wantRevenue(0)
}

func TestTheAppPlayAndRevenueCatCountOnceInEveryOrder(t *testing.T) {
	testenv.Slow(t, "plays 24 orders")
	g := startGoogle(t)
	s := connect(g.orchard)
	onPlay := object{"store": "PLAY_STORE"}
	push := func(kind string, detail object) {
		g.post(nil, message("com.orchard.app", kind, detail)).Want(http.StatusOK)
	}
	times := inEveryOrder([]func(string){
		func(mark string) {
			s.report(object{"store": "play", "transaction_id": "GPA." + mark, "original_transaction_id": mark, "revenue": 3})
			s.Settle()
		},
		func(mark string) { push("subscription", object{"notificationType": 4, "purchaseToken": mark}) },
		func(mark string) { s.revenueCat("INITIAL_PURCHASE", "GPA."+mark, onPlay).Want(http.StatusOK) },
		func(mark string) {
			push("voidedPurchase", object{"orderId": "GPA." + mark, "purchaseToken": mark, "refundType": 1})
		},
		func(mark string) { s.revenueCat("CANCELLATION", "GPA."+mark, onPlay, refunded).Want(http.StatusOK) },
	}, func(mark string) {
		s.revenueCat("RENEWAL", "GPA."+mark+"..0", onPlay, object{"original_transaction_id": "GPA." + mark, "app_user_id": nil})
		s.wantSales(mark, "transaction_type; revenue; customer_id; matched_slug",
			"purchase|10000000|ada|pears", "refund|10000000|ada|pears", "purchase|10000000|ada|pears")
	})
	s.wantRevenue(10 * times)
}

func TestTheCustomerIsFoundAmongAllOfRevenueCatsIds(t *testing.T) {
	s := openTill(t)
	const anonymous = "$RCAnonymousID:1"
	s.revenueCat("RENEWAL", "a1", object{"app_user_id": "theirs", "aliases": []string{anonymous + "a", "ada"}})
	s.revenueCat("RENEWAL", "a2", object{"app_user_id": anonymous + "b", "original_app_user_id": "ada"})
	s.wantSales("a", "customer_id; matched_slug", "ada|pears", "ada|pears")

	inEveryOrder([]func(string){
		func(mark string) {
			s.revenueCat("NON_RENEWING_PURCHASE", mark+"1", object{"app_user_id": anonymous + mark})
		},
		func(mark string) {
			s.revenueCat("RENEWAL", mark+"2", object{"app_user_id": "old" + mark, "aliases": []string{anonymous + mark, mark}})
		},
		s.identify,
	}, func(mark string) { s.wantSales(mark, "customer_id; matched_slug", mark+"|pears", mark+"|pears") })

	// Whoever a subscription was transferred to pays for what follows, and nothing that came before.
	s.identify("bo")
	s.revenueCat("TRANSFER", "", object{"app_user_id": nil, "transferred_from": []string{"ada"}, "transferred_to": []string{"bo"}})
	s.revenueCat("RENEWAL", "a3", object{"app_user_id": "bo", "original_transaction_id": "a1"})
	s.wantSales("a", "customer_id", "ada", "ada", "bo")
}

func TestAnErasedCustomersRenewalsCountAndNameNobody(t *testing.T) {
	s := openTill(t)
	aliases := object{"aliases": []string{"$RCAnonymousID:1", "alias-of-ada"}, "original_transaction_id": "r1"}
	s.revenueCat("INITIAL_PURCHASE", "r1", aliases)
	s.Owner.Get("customers/ada/export").Has("other.buyer_handles.0.handle", "$RCAnonymousID:1").Has("events.2.proceeds", 6)
	s.stripe("checkout.session.completed", session("1", byAda))
	s.eraseBuyer()
	s.Advance(30 * day)
	s.RunJob("daily")

	s.revenueCat("INITIAL_PURCHASE", "r1", aliases).Has("outcome", "duplicate")
	s.revenueCat("RENEWAL", "r2", aliases).Has("outcome", "recorded")
	s.revenueCat("RENEWAL", "r3", aliases, object{"app_user_id": "alias-of-ada"}).Has("outcome", "recorded")
	s.revenueCat("CANCELLATION", "r1", aliases, refunded).Has("outcome", "recorded")
	s.stripe("invoice.paid", newInvoice("1", "2", object{"metadata": object{"customer_id": "ada"}})).Has("outcome", "recorded")
	s.stripe("charge.refunded", charge("1", 300, object{"customer": "cus_1"}))
	s.stripe("invoice_payment.paid", paymentOf("1"))
	s.stripe("charge.refunded", charge("1", 600))
	s.Owner.Get("analytics?interval=365d&group_by=none&event=revenue").Has("data.0.revenue", 20+24-6)
	s.WantCount(0, `SELECT (SELECT count(customer_id) FROM events) + (SELECT count(*) FROM buyer_handles)
		+ (SELECT count(*) FROM unsettled_buyers) + (SELECT count(*) FROM customers)`)
	s.WantRows("sum("+activity.NetProceedsSQL("e", "e.user_id")+")", "erased_events e", "5000000")
}

func TestProceedsFollowTheAccountsCurrency(t *testing.T) {
	s := openTill(t)
	s.Exec(`INSERT INTO fx_rates (currency, date, rate) VALUES ('USD', 0, '2')`)
	hook := s.Owner.Post("webhooks", object{"url": "https://hooks.orchard.example", "events": []string{"event.conversion"}})
	hook.Want(http.StatusCreated)
	s.revenueCat("INITIAL_PURCHASE", "1", object{"currency": "USD"})
	s.revenueCat("RENEWAL", "2", object{"tax_percentage": nil})
	const rows = "events"
	s.Owner.Get(rows).Has("data.2.proceeds", 6).Has("data.2.proceeds_base", 3).Has("data.3.proceeds", "null")
	s.WantRows("data ->> '$.event.proceeds_base'", "webhook_deliveries ORDER BY seq", "3", "")
	owner := pagetest.Enter(t, s.Node, auth.Recipient{Username: "orchard"})
	owner.Get("/dashboard/orchard/customers/ada").Says(http.StatusOK, "Proceeds", "€3.00", "1 amount has none")
	s.Owner.Put("settings/currency", object{"currency": "USD"}).Want(http.StatusOK)
	s.Owner.Get(rows).Has("data.2.proceeds_base", 6)
}
