package revenue_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/change"
	"tapline/testenv"
	"tapline/testenv/fakeapple"
)

func TestAPurchaseCountsOnceInEitherOrder(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := start(t)
	for id, conversion := range map[string]func(id string) object{
		"signed":    func(id string) object { return object{"app_store_jws": o.apple.Transaction(id, nil)} },
		"plain":     func(id string) object { return object{"transaction_id": id, "store": "app_store", "revenue": 9} },
		"storeless": func(id string) object { return object{"transaction_id": id, "revenue": 9} },
	} {
		o.report(conversion(id+"-1")).Has("accepted", 1)
		o.notify("SUBSCRIBED", id+"-1", nil).Has("outcome", map[bool]string{true: "duplicate", false: "updated"}[id == "signed"])
		o.notify("SUBSCRIBED", id+"-2", nil).Has("ok", true).Has("outcome", "recorded")
		o.report(conversion(id+"-2")).Has("duplicates", 1)
		o.report(conversion(id+"-1")).Has("duplicates", 1)
	}
	o.WantRows("count(*); min(revenue)", "events GROUP BY revenue, source, store, install_id, matched_slug, customer_id, product_id, store_only", "6|4990000")
	o.wantRevenue(29.94)
}

func TestAPurchaseReportedWithAndWithoutItsStoreCountsOnce(t *testing.T) {
	o := start(t)
	for id, stores := range map[string][2]string{"1": {"", "app_store"}, "2": {"app_store", ""}} {
		o.report(object{"client_event_id": "first-of-" + id, "transaction_id": id, "store": stores[0], "revenue": 9}).Has("accepted", 1)
		o.report(object{"client_event_id": "second-of-" + id, "transaction_id": id, "store": stores[1], "revenue": 9}).Has("duplicates", 1)
		o.notify("ONE_TIME_CHARGE", id, nil).Has("outcome", "updated")
	}
	o.WantRows("transaction_id; store; source", "events ORDER BY transaction_id", "1|app_store|store", "2|app_store|store")
	o.wantRevenue(9.98)
}

func TestRenewalsRefundsAndReversals(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := start(t)
	of := func(more object) object { more["originalTransactionId"] = "first"; return more }
	o.notify("DID_RENEW", "second", of(object{})).Has("outcome", "recorded")
	o.report(object{"app_store_jws": o.apple.Transaction("first", nil)}).Has("accepted", 1)
	o.notify("DID_CHANGE_RENEWAL_PREF", "third", of(object{"subtype": "UPGRADE", "price": 10000})).Has("outcome", "recorded")
	o.notify("DID_CHANGE_RENEWAL_PREF", "fourth", of(object{"subtype": "DOWNGRADE"})).Has("outcome", "ignored")
	o.notify("SUBSCRIBED", "shared", object{"inAppOwnershipType": "FAMILY_SHARED"}).Has("outcome", "ignored")
	o.notify("DID_CHANGE_RENEWAL_STATUS", "third", of(object{"subtype": "AUTO_RENEW_DISABLED"})).Has("outcome", "recorded")
	o.wantRevenue(19.98)

	o.notify("REFUND", "third", of(object{"price": 10000, "revocationPercentage": 25000})).Has("outcome", "recorded")
	refund := o.apple.Notification("REFUND", "second", of(object{}))
	o.Visitor().Post(pathOf(o.appleURL), refund).Has("outcome", "recorded")
	o.wantRevenue(12.49)
	o.notify("REFUND_REVERSED", "second", of(object{})).Has("outcome", "updated")
	o.Visitor().Post(pathOf(o.appleURL), refund).Has("outcome", "duplicate")
	o.notify("REFUND_REVERSED", "first", nil).Has("outcome", "unmatched")
	o.notify("REFUND", "first", object{"signedDate": time.Now().Add(-time.Hour).UnixMilli()}).Has("outcome", "ignored")
	o.wantRevenue(17.48)

	o.WantRows("count(*)", "events WHERE customer_id = 'ada'", "5")
	o.Owner.Delete("customers/ada").Want(http.StatusOK)
	o.WantRows("count(*)", "events", "0")
}

func TestARefundFindsItsPurchaseAfterTheRetentionWindow(t *testing.T) {
	o := start(t)
	purchase := object{"app_store_jws": o.apple.Transaction("1", nil)}
	o.report(purchase).Has("accepted", 1)
	o.outlive()
	o.report(purchase).Has("duplicates", 1)
	o.wantRevenue(4.99)
	o.notify("REFUND", "1", nil).Has("outcome", "recorded")
	o.WantRows("transaction_type; matched_slug; customer_id", "events ORDER BY seq", "purchase|pears|", "refund|pears|")
	o.wantRevenue(0)
	o.outlive()
	o.notify("REFUND_REVERSED", "1", nil).Has("outcome", "updated")
	o.wantRevenue(4.99)

	o.Advance(85 * day)
	o.RunJobTo("sweep", "succeeded")
	o.WantRows("type", "store_notifications", "REFUND_REVERSED")
}

func TestSandboxPurchasesCountOnlyInTheTestEnvironment(t *testing.T) {
	o := start(t)
	sandbox := object{"environment": "Sandbox"}
	signed := object{"app_store_jws": o.apple.Transaction("1", sandbox), "metadata": object{"plan": "pro"}}
	o.report(signed).Has("accepted", 1)
	o.report(object{"transaction_id": "1", "transaction_type": "refund", "store": "app_store", "revenue": 1}).Has("accepted", 1)
	o.report(object{"transaction_id": "2", "revenue": 7}).Has("accepted", 1)
	o.notify("ONE_TIME_CHARGE", "2", sandbox).Has("outcome", "updated")
	o.notify("ONE_TIME_CHARGE", "3", sandbox).Has("outcome", "recorded")
	o.WantRows("revenue; revenue_base; metadata", "events ORDER BY seq",
		`4990000|0|{"plan":"pro","store_environment":"Sandbox"}`, "1000000|0|",
		`4990000|0|{"store_environment":"Sandbox"}`, `4990000|0|{"store_environment":"Sandbox"}`)
	o.wantRevenue(0)

	test := o.Visitor().WithKey(o.Owner.Post("account/test-environment", nil).Field("api_key"))
	test.Post("events", object{"events": []object{signed}}).Has("accepted", 1)
	test.Get("analytics?group_by=none&event=revenue").Has("data.0.revenue", 4.99)
}

func TestABadTransactionRejectsOnlyItsEvent(t *testing.T) {
	o := start(t)
	for _, jws := range []string{
		fakeapple.New(t).Transaction("1", nil), o.apple.Transaction("", nil), o.apple.Transaction("1", object{"bundleId": "com.rival"}),
		o.apple.Transaction("1", object{"price": nil}), o.apple.Transaction("1", object{"price": -1}),
	} {
		answer := o.SDK.Post("events", object{"events": []object{{"type": "conversion", "app_store_jws": jws}, {"type": "custom"}}}).Has("accepted", 1)
		if problem := answer.Field("rejected.0.error"); !strings.HasPrefix(problem, "app_store_jws ") {
			t.Errorf("got %q", problem)
		}
	}
	o.report(object{"app_store_jws": o.apple.Transaction("1", object{"price": nil}), "revenue": 2, "transaction_id": "made-up"}).Has("accepted", 1)
	o.WantRows("transaction_id; revenue; source; purchase_type", "events WHERE type = 'conversion'", "1|2000000|store|subscription")
}

func TestApplesRefusalsAreLoggedAndCanBeRetried(t *testing.T) {
	o := start(t)
	store, path := o.Visitor(), pathOf(o.appleURL)
	store.Post(path, object{}).Want(http.StatusBadRequest)
	o.notify("REFUND", "1", object{"notificationUUID": ""}).Want(http.StatusBadRequest)
	store.Post(path, fakeapple.New(t).Notification("REFUND", "1", nil)).WantError(http.StatusUnauthorized, "invalid_signature")
	o.notify("TEST", "1", object{"appAppleId": 5}).WantError(http.StatusUnprocessableEntity, "bundle_mismatch")
	renamed := o.apple.Notification("SUBSCRIBED", "1", object{"bundleId": "com.orchard.new"})
	store.Post(path, renamed).WantError(http.StatusUnprocessableEntity, "bundle_mismatch")
	o.WantRows("outcome", "store_notifications", "rejected", "rejected", "rejected")
	o.Owner.Put("apps/"+o.AppID, object{"ios_bundle_id": "com.orchard.new"}).Want(http.StatusOK)
	store.Post(path, renamed).Has("outcome", "recorded")
	o.notify("TEST", "", object{"bundleId": "com.orchard.new", "signedTransactionInfo": nil}).Has("outcome", "test")
	o.Owner.Get(o.stores()).Has("notifications.0.type", "TEST").Has("notifications.1.transaction_id", "1").
		Has("notifications.2.outcome", "rejected")
}

func TestURLsEndAtOnce(t *testing.T) {
	o := start(t)
	o.SDK.Get(o.stores()).Want(http.StatusForbidden)
	o.NewAccount("rival").Owner.Get(o.stores()).Want(http.StatusNotFound)
	o.Owner.Put(o.stores(), object{"play_service_account": "nobody"}).Want(http.StatusBadRequest)
	o.Owner.Put(o.stores(), object{}).Has("apple_url", o.appleURL).Has("play_service_account", serviceAccount)
	for _, end := range []func(){
		func() { o.Owner.Post(o.stores()+"/rotate", nil).Has("play_service_account", serviceAccount) },
		func() { o.Owner.Delete(o.stores()).Has("enabled", false).Has("apple_url", "null") },
		func() {
			asked := change.Change{Actor: change.Operator.In(o.ID), Key: o.AppID}
			if _, err := o.Commands.DeleteApp(t.Context(), asked); err != nil {
				t.Fatal(err)
			}
		},
	} {
		o.appleURL = o.Owner.Put(o.stores(), object{}).Field("apple_url")
		o.notify("TEST", "1", nil).Has("outcome", "test")
		end()
		o.notify("TEST", "1", nil).WantError(http.StatusNotFound, "not_found")
	}
	o.WantRows("count(*)", "store_notifications", "0")
	o.WantRows("action", "audit_events WHERE action LIKE 'store%' ORDER BY seq",
		"store_notifications.enabled", "store_notifications.rotated", "store_notifications.disabled", "store_notifications.enabled")
}
