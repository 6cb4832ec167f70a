package revenue_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"tapline/storage/jobruns"
	"tapline/testenv"
)

// ago is one of Apple's dates.
func ago(d time.Duration) int64 { return time.Now().Add(-d).UnixMilli() }

// wantTotal checks the account's net revenue, whoever earned it.
func (o *orchard) wantTotal(interval string, want any) {
	o.t.Helper()
	o.Owner.Get("analytics?group_by=none&event=revenue&interval="+interval).Want(http.StatusOK).Has("data.0.revenue", want)
}

func TestARevokedTransactionNetsToWhatWasKept(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := start(t)
	revoked := func(more object) object {
		more["purchaseDate"], more["revocationDate"] = ago(2*time.Minute), ago(time.Minute)
		return more
	}
	o.report(object{"app_store_jws": o.apple.Transaction("1", revoked(object{}))}).Has("accepted", 1)
	o.WantRows("transaction_type; revenue; matched_slug; customer_id", "events ORDER BY seq",
		"purchase|4990000|pears|ada", "refund|4990000|pears|ada")
	o.report(object{"app_store_jws": o.apple.Transaction("1", nil)}).Has("duplicates", 1)
	o.notify("REFUND", "1", revoked(object{})).Has("outcome", "duplicate")
	o.notify("REFUND", "2", revoked(object{})).Has("outcome", "recorded")
	o.notify("DID_RENEW", "3", revoked(object{})).Has("outcome", "recorded")
	o.notify("EXPIRED", "4", revoked(object{})).Has("outcome", "recorded")
	o.report(object{"app_store_jws": o.apple.Transaction("5", revoked(object{"price": nil})), "revenue": 3}).Has("accepted", 1)
	shared := revoked(object{"inAppOwnershipType": "FAMILY_SHARED", "revocationType": "FAMILY_REVOKE"})
	o.report(object{"app_store_jws": o.apple.Transaction("6", shared)}).Has("accepted", 1)
	o.notify("REVOKE", "6", shared).Has("outcome", "ignored")
	o.wantTotal("7d", 0)

	part := revoked(object{"price": 10000, "revocationPercentage": 25000})
	o.report(object{"app_store_jws": o.apple.Transaction("7", part)}).Has("accepted", 1)
	o.wantRevenue(7.5)
	o.notify("REFUND_REVERSED", "7", part).Has("outcome", "updated")
	o.report(object{"app_store_jws": o.apple.Transaction("7", part)}).Has("duplicates", 1)
	o.wantRevenue(10)
}

func TestOnlyAChargeIsAPurchase(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := start(t)
	for outcome, kinds := range map[string][][2]string{
		"recorded": {
			{"SUBSCRIBED", "INITIAL_BUY"}, {"SUBSCRIBED", "RESUBSCRIBE"}, {"DID_RENEW", "BILLING_RECOVERY"},
			{"ONE_TIME_CHARGE"}, {"OFFER_REDEEMED", "UPGRADE"}, {"OFFER_REDEEMED"}, {"DID_CHANGE_RENEWAL_PREF", "UPGRADE"},
		},
		"ignored": {
			{"OFFER_REDEEMED", "DOWNGRADE"}, {"DID_CHANGE_RENEWAL_PREF", "DOWNGRADE"}, {"DID_CHANGE_RENEWAL_PREF"},
			{"DID_CHANGE_RENEWAL_STATUS", "AUTO_RENEW_ENABLED"}, {"DID_FAIL_TO_RENEW", "GRACE_PERIOD"}, {"EXPIRED"},
			{"PRICE_INCREASE", "ACCEPTED"}, {"RENEWAL_EXTENDED"}, {"REFUND_DECLINED"}, {"CONSUMPTION_REQUEST"},
		},
	} {
		for _, kind := range kinds {
			o.notify(kind[0], fmt.Sprint(kind), object{"subtype": kind[1], "price": 1000}).Has("outcome", outcome)
		}
	}
	o.wantTotal("7d", 7)
}

func TestAnOldTransactionCountsOnItsOwnDateAndPaysNoLaterLink(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := start(t)
	old := object{"purchaseDate": ago(40 * day)}
	o.report(object{"transaction_id": "plain", "revenue": 9}).Has("accepted", 1)
	o.RunJobTo("rollups", jobruns.Succeeded)
	o.wantRevenue(9)
	o.notify("ONE_TIME_CHARGE", "plain", old).Has("outcome", "updated")
	o.report(object{"app_store_jws": o.apple.Transaction("signed", old), "open_slug": "pears", "open_at": time.Now()})
	o.notify("DID_RENEW", "late", old).Has("outcome", "recorded")
	o.WantRows("created_at; count(*); count(install_id); count(matched_slug); count(open_slug)", "events GROUP BY created_at",
		fmt.Sprint(old["purchaseDate"], "|3|0|0|0"))
	for range 2 {
		o.wantTotal("30d", 0)
		o.wantTotal("90d", 14.97)
		o.RunJobTo("rollups", jobruns.Succeeded)
	}

	o.notify("REFUND", "late", object{"purchaseDate": old["purchaseDate"], "revocationDate": ago(35 * day)})
	o.notify("DID_RENEW", "early", object{"purchaseDate": ago(-day), "price": 1000}).Has("outcome", "recorded")
	o.wantTotal("30d", 1)
	o.wantTotal("90d", 10.98)
	o.Owner.Delete("customers/ada").Want(http.StatusOK)
	o.WantRows("count(*)", "events WHERE customer_id IS NOT NULL OR device_id IS NOT NULL", "0")
	o.wantTotal("90d", 10.98)
}

func TestATransactionCanBeDatedIntoAFrozenDay(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := start(t)
	o.report(object{"transaction_id": "1", "revenue": 9}).Has("accepted", 1)
	o.outlive()
	old := object{"purchaseDate": ago(100 * day)}
	o.notify("ONE_TIME_CHARGE", "1", old).Has("outcome", "updated")
	o.report(object{"app_store_jws": o.apple.Transaction("2", old)}).Has("accepted", 1)
	for range 2 {
		o.wantTotal("90d", 0)
		o.wantTotal("365d", 9.98)
		o.RunJobTo("rollups", jobruns.Succeeded)
		o.RunJobTo("sweep", jobruns.Succeeded)
	}
	o.WantRows("count(*); count(customer_id); count(device_id)", "events", "2|0|0")
}

func TestAnUpgradeRefundsTheUnusedPartOnce(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := start(t)
	began := time.Now().Add(-10 * day)
	period := func(first, product string, from, price int) object {
		starts := began.Add(time.Duration(from) * day)
		return object{"originalTransactionId": first, "productId": product, "price": price, "subtype": "UPGRADE",
			"purchaseDate": starts.UnixMilli(), "expiresDate": starts.Add(30 * day).UnixMilli()}
	}
	for i, kind := range []string{"DID_CHANGE_RENEWAL_PREF", "OFFER_REDEEMED", "app"} {
		o.notify("SUBSCRIBED", kind, period(kind, "basic", 0, 3000))
		for range 2 {
			if upgrade := period(kind, "pro", 10, 9000); kind == "app" {
				o.report(object{"app_store_jws": o.apple.Transaction(kind+"2", upgrade)})
			} else {
				o.notify(kind, kind+"2", upgrade)
			}
		}
		o.wantTotal("30d", 10*(i+1))
		o.wantTotal("7d", 7*(i+1))
	}
	o.notify("REFUND", "app", period("app", "basic", 0, 3000)).Has("outcome", "updated")
	o.wantTotal("30d", 29)
	o.notify("REFUND_REVERSED", "app", period("app", "basic", 0, 3000)).Has("outcome", "updated")
	o.wantTotal("30d", 30)

	o.notify("SUBSCRIBED", "down", period("down", "pro", -21, 1000))
	o.notify("DID_RENEW", "down2", period("down", "basic", 8, 1000)) // charged a day early
	o.wantTotal("90d", 32)
}
