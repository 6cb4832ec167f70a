package revenue_test

import (
	"net/http"
	"testing"
	"time"
)

func (o *orchard) eraseBuyer() {
	o.t.Helper()
	o.Owner.Delete("customers/ada").Want(http.StatusOK).Has("deleted.devices", 1)
	o.Advance(time.Minute)
}

func TestAnErasedBuyersPurchasesCountOnceAndCanBeRefunded(t *testing.T) {
	o := start(t)
	for _, id := range []string{"first", "second"} {
		o.report(object{"app_store_jws": o.apple.Transaction(id, nil)}).Has("accepted", 1)
	}
	o.notify("REFUND", "second", nil).Has("outcome", "recorded")
	o.eraseBuyer()
	o.wantRevenue(4.99)

	o.report(object{"app_store_jws": o.apple.Transaction("first", nil)}).Has("duplicates", 1)
	o.report(object{"transaction_id": "first", "revenue": 4.99}).Has("duplicates", 1)
	o.notify("ONE_TIME_CHARGE", "first", nil).Has("outcome", "duplicate")
	o.notify("REFUND", "second", nil).Has("outcome", "duplicate")
	o.wantRevenue(4.99)
	o.notify("REFUND_REVERSED", "second", nil).Has("outcome", "updated")
	o.wantRevenue(9.98)
	o.notify("REFUND", "first", nil).Has("outcome", "recorded")
	o.report(object{"transaction_id": "first", "transaction_type": "refund", "revenue": 4.99}).Want(http.StatusOK)
	o.wantRevenue(4.99)
	o.WantRows("count(*)", "events", "0")

	o.outlive()
	o.report(object{"transaction_id": "second", "revenue": 4.99}).Has("duplicates", 1)
	o.report(object{"transaction_id": "second", "transaction_type": "refund", "revenue": 4.99}).Has("accepted", 1)
	o.wantRevenue(0)
}

func TestPlayRefundsAnErasedBuyerOnce(t *testing.T) {
	g := startGoogle(t)
	g.buy("GPA.1", "token", 3)
	g.buy("GPA.1..0", "token", 5)
	g.eraseBuyer()
	g.push("subscription", object{"notificationType": 12, "purchaseToken": "token"}, "recorded")
	g.push("voidedPurchase", object{"orderId": "GPA.1..0", "purchaseToken": "token", "refundType": 1}, "duplicate")
	g.wantRevenue(3)
	g.push("voidedPurchase", object{"orderId": "GPA.1", "purchaseToken": "token", "refundType": 1}, "recorded")
	g.wantRevenue(0)
}

func TestTheStoreCorrectsAndUpgradesAnErasedBuyersPurchase(t *testing.T) {
	o := start(t)
	began := time.Now().Add(-10 * day)
	o.report(object{"transaction_id": "1", "original_transaction_id": "1", "revenue": 99}).Has("accepted", 1)
	o.eraseBuyer()
	first := object{"price": 3000, "purchaseDate": began.UnixMilli(), "expiresDate": began.Add(30 * day).UnixMilli()}
	o.notify("SUBSCRIBED", "1", first).Has("outcome", "updated")
	o.notify("SUBSCRIBED", "1", first).Has("outcome", "duplicate")
	o.WantRows("reported_by; revenue; created_at % 900000; matched_link_seq", "erased_events", "store|3000000|0|")
	o.wantTotal("7d", 0)

	upgrade := object{"subtype": "UPGRADE", "originalTransactionId": "1", "price": 9000,
		"purchaseDate": began.Add(10 * day).UnixMilli()}
	for range 2 {
		o.notify("DID_CHANGE_RENEWAL_PREF", "2", upgrade).Want(http.StatusOK)
		o.wantTotal("30d", 10)
	}
	o.notify("REFUND", "1", first).Has("outcome", "updated")
	o.wantTotal("30d", 9)
}
