package revenue_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"testing"

	"tapline/testenv"
)

const (
	renewed   = 2
	purchased = 4
	revoked   = 12
)

func (g *google) subscription(kind int, token, outcome string) {
	g.t.Helper()
	g.push("subscription", object{"notificationType": kind, "purchaseToken": token}, outcome)
}

// pushWith sends a subscription's notification that has more fields beside its kind.
func (g *google) pushWith(more object, kind int, token, outcome string) {
	g.t.Helper()
	data := object{"packageName": "com.orchard.app",
		"subscriptionNotification": object{"notificationType": kind, "purchaseToken": token}}
	maps.Copy(data, more)
	body := object{"message": object{"data": testenv.Must(json.Marshal(data)), "messageId": fmt.Sprint(kind, token)}}
	g.post(nil, body).Has("outcome", outcome)
}

func TestARevocationRefundsOnlyTheOrderThatWasLastCharged(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	g := startGoogle(t)
	g.buy("GPA.1", "renewed", 3)
	g.subscription(renewed, "renewed", "ignored")
	g.subscription(revoked, "renewed", "unmatched")
	g.wantRevenue(3)
	g.buy("GPA.1..0", "renewed", 5)
	g.wantRevenue(3)

	g.buy("GPA.2", "voided", 10)
	g.subscription(revoked, "voided", "recorded")
	g.wantRevenue(3)
	g.push("voidedPurchase", object{"orderId": "GPA.2..3", "purchaseToken": "voided", "refundType": 1}, "unmatched")
	g.wantRevenue(13)

	g.buy("GPA.3", "erased", 100)
	g.eraseBuyer()
	g.subscription(renewed, "erased", "ignored")
	g.subscription(revoked, "erased", "unmatched")
	g.wantRevenue(113)
}

func TestPlaysTimeDatesAPurchaseAndItsRefund(t *testing.T) {
	g := startGoogle(t)
	bought, refunded := ago(20*day), ago(10*day)
	g.pushWith(object{"eventTimeMillis": fmt.Sprint(bought)}, purchased, "token", "unmatched")
	g.buy("GPA.1", "token", 3)
	g.pushWith(object{"eventTimeMillis": refunded}, revoked, "token", "recorded")
	g.WantRows("created_at; matched_slug", "events ORDER BY seq", fmt.Sprint(bought, "|"), fmt.Sprint(refunded, "|"))
}

func TestAPlayTestPurchaseIsInNoLiveTotal(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	g := startGoogle(t)
	g.buy("GPA.1", "before", 3)
	g.pushWith(object{"is_test_purchase": true}, purchased, "before", "updated")
	g.buy("GPA.1..0", "before", 3)
	g.subscription(revoked, "before", "recorded")

	g.push("oneTimeProduct", object{"notificationType": 1, "purchaseToken": "after", "is_test_purchase": true}, "unmatched")
	g.buy("GPA.2", "after", 5)

	g.buy("GPA.3", "renewal", 7)
	g.pushWith(object{"testPurchase": object{}}, renewed, "renewal", "updated")
	g.subscription(purchased, "renewal", "updated")

	g.buy("GPA.6", "attribute", 17)
	marked := message("com.orchard.app", "subscription", object{"notificationType": purchased, "purchaseToken": "attribute"})
	marked["message"].(object)["attributes"] = object{"is_test_purchase": "true"}
	g.post(nil, marked).Has("outcome", "updated")
	g.WantRows("count(*); revenue_base; metadata", "events GROUP BY revenue_base, metadata", `6|0|{"store_environment":"Sandbox"}`)

	g.buy("GPA.4", "live", 11)
	g.pushWith(object{"is_test_purchase": false}, purchased, "live", "updated")
	g.buy("GPA.5", "erased", 13)
	g.eraseBuyer()
	g.pushWith(object{"isTestPurchase": true}, purchased, "erased", "updated")
	g.wantRevenue(11)
}

func TestWhatNoRetryCouldMendIsAcknowledged(t *testing.T) {
	g := startGoogle(t)
	g.buy("GPA.1", "token", 3)
	voided := object{"orderId": "GPA.1", "purchaseToken": "token", "refundType": 1, "is_test_purchase": true}
	g.post(nil, message("com.orchard.other", "voidedPurchase", voided)).Want(http.StatusOK).Has("outcome", "ignored")
	g.post(nil, object{"message": object{"data": []byte("hello"), "messageId": "1"}}).Want(http.StatusOK).Has("outcome", "ignored")
	g.WantRows("outcome; error IS NOT NULL; transaction_id", "store_notifications", "ignored|1|", "ignored|1|")
	g.wantRevenue(3)
}
