package revenue_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/storage/accounts"
	"tapline/testenv/pagetest"
)

func TestRevenueCatsURLIsMadeOnceRotatedAndEnded(t *testing.T) {
	s := openTill(t)
	const path = "integrations/revenuecat"
	s.SDK.Put(path, nil).Want(http.StatusForbidden)
	s.Owner.Put(path, object{}).Has("authorization", s.authorization).Has("enabled", true).Has("deliveries", "[]")
	s.revenueCat("INITIAL_PURCHASE", "1").Has("outcome", "recorded")
	s.Owner.Get(path).Has("deliveries.0.type", "INITIAL_PURCHASE").Has("deliveries.0.transaction_id", "1")
	s.NewAccount("other").Owner.Get(path).Has("enabled", false).Has("deliveries", "[]")

	rotated := s.Owner.Post(path+"/rotate", nil).Want(http.StatusOK)
	s.revenueCat("RENEWAL", "2").Want(http.StatusNotFound)
	s.revenueCatURL = pathOf(rotated.Field("url"))
	s.revenueCat("RENEWAL", "2").WantError(http.StatusUnauthorized, "invalid_token")
	s.Owner.Get(path).Has("deliveries.0.outcome", "rejected")
	s.authorization = rotated.Field("authorization")
	s.revenueCat("RENEWAL", "2").Has("outcome", "recorded")
	s.Visitor().Post(strings.Replace(s.revenueCatURL, "revenuecat", "stripe", 1), object{}).Want(http.StatusNotFound)

	s.Owner.Delete(path).Has("enabled", false)
	s.revenueCat("RENEWAL", "3").Want(http.StatusNotFound)
	s.Owner.Post(path+"/rotate", nil).Want(http.StatusConflict)
	s.wantRevenue(20)
	s.WantRows("action", "audit_events WHERE target = 'revenuecat' ORDER BY seq",
		"integration.enabled", "integration.rotated", "integration.disabled")
	s.WantCount(0, `SELECT count(*) FROM integrations WHERE instr(secret_sealed, CAST(? AS BLOB))`, signingSecret)
}

func TestStripeIsBelievedOnlyWithAFreshSignature(t *testing.T) {
	s := openTill(t)
	const path = "integrations/stripe"
	s.Owner.Delete(path).Want(http.StatusOK)
	url := s.Owner.Put(path, nil).Has("has_signing_secret", false).Field("url")
	body := s.stripeBody("invoice.paid", object{"id": "in_1", "amount_paid": 500, "metadata": object{"customer_id": "ada"}})
	post := func(signature string, status int) {
		t.Helper()
		s.Visitor().With("Stripe-Signature", signature).Post(pathOf(url), body).Want(status)
	}
	now := s.Clock()
	post(stripeSignature(body, "", now), http.StatusForbidden)
	s.Owner.Put(path, object{"signing_secret": "sk_live_1"}).WantInvalid("signing_secret")
	s.Owner.Put(path, object{"signing_secret": signingSecret}).Has("url", url)
	if shown := s.Owner.Put(path, object{}).Has("has_signing_secret", true); strings.Contains(shown.Body, signingSecret) {
		t.Error("the signing secret is shown")
	}
	stale := stripeSignature(body, signingSecret, now.Add(-6*time.Minute))
	good := stripeSignature(body, signingSecret, now)
	stamp, signature, _ := strings.Cut(good, ",")
	for _, forged := range []string{
		"", "t=1", stripeSignature(body, "whsec_other", now), stripeSignature(body+" ", signingSecret, now),
		stale, stamp + "," + stale, stripeSignature(body, signingSecret, now.Add(6*time.Minute)),
	} {
		post(forged, http.StatusUnauthorized)
	}
	s.wantRevenue(0)
	post(stamp+",v1=00ff,"+signature+",v0=00", http.StatusOK)
	post(good, http.StatusOK)
	s.wantRevenue(5)
	s.Owner.Post(path+"/rotate", nil).Has("has_signing_secret", true)
	post(good, http.StatusNotFound)
}

func TestWhatIsUnknownIsAcceptedAndWhatIsBrokenIsRefused(t *testing.T) {
	s := openTill(t)
	s.revenueCat("SOMETHING_NEW", "1", object{"price": object{"of": "a new shape"}}).Has("outcome", "ignored")
	s.revenueCat("RENEWAL", "2", object{"a_new_field": []int{1}}).Has("outcome", "recorded")
	s.stripe("treasury.outbound_payment.posted", object{"id": 7}).Has("outcome", "ignored")

	s.revenueCat("RENEWAL", "3", object{"id": "same", "price_in_purchased_currency": 1e30}).WantInvalid("price")
	s.Owner.Get("integrations/revenuecat").Has("deliveries.0.outcome", "rejected").Has("deliveries.0.notification_id", "same")
	s.revenueCat("RENEWAL", "3", object{"id": "same"}).Has("outcome", "recorded")
	s.revenueCat("RENEWAL", "4", object{"id": "same"}).Has("outcome", "duplicate")
	s.revenueCat("RENEWAL", "5", object{"aliases": "ada"}).WantInvalid("aliases")
	sender := s.Visitor().With("Authorization", s.authorization)
	sender.Post(s.revenueCatURL, `{}`).Want(http.StatusBadRequest)
	sender.Post(s.revenueCatURL, `{"event":`).Want(http.StatusBadRequest)
	sender.Post(s.revenueCatURL, strings.Repeat(" ", 2<<20+1)).Want(http.StatusRequestEntityTooLarge)
	s.wantRevenue(20)
}

func TestStrangersDoNotSpendAURLsLimit(t *testing.T) {
	s := connect(start(t, "RATE_LIMIT_ACCOUNT=12"))
	s.NextMinute()
	for range 15 {
		s.Visitor().Post(s.revenueCatURL, `{}`).Want(http.StatusUnauthorized)
	}
	for range 12 {
		s.revenueCat("TEST", "").Has("outcome", "test")
	}
	s.revenueCat("TEST", "").WantError(http.StatusTooManyRequests, "rate_limited")
	s.stripe("ping", nil).Has("outcome", "ignored")
	s.WantCount(1, `SELECT count(*) FROM store_notifications WHERE outcome = 'rejected'`)
}

func TestTheIntegrationsPageShowsWhatTheAPIDoes(t *testing.T) {
	n, account, owner := pagetest.Orchard(t)
	const page = "/dashboard/orchard/settings/integrations"
	owner.Get(page).Says(http.StatusOK, "Connect RevenueCat", "Connect Stripe")
	owner.Post(page + "/revenuecat").Follow()
	made := account.Owner.Get("integrations/revenuecat")
	url, authorization := made.Field("url"), made.Field("authorization")
	n.Visitor().With("Authorization", authorization).Post(pathOf(url), `{"event":{"id":"1","type":"<b>NEW"}}`).Want(http.StatusOK)
	owner.Get(page).Says(http.StatusOK, url, authorization, "ignored")

	owner.Post(page+"/stripe").Follow().Says(http.StatusOK, "/api/v1/store/stripe/", "Missing")
	owner.Post(page+"/stripe", "signing_secret", "nonsense").Marks("signing_secret")
	owner.Post(page+"/stripe", "signing_secret", signingSecret).Follow().Says(http.StatusOK, "Saved").Omits(signingSecret)

	member, _ := pagetest.Teammate(t, n, account.ID, "member@orchard.example", accounts.Member)
	member.Get(page).Says(http.StatusOK, "ignored").Omits(authorization, "Switch off")
	member.Post(page + "/revenuecat/rotate").Says(http.StatusForbidden)

	owner.Post(page+"/revenuecat/rotate").Follow().Says(http.StatusOK, "Switch off").Omits(url, authorization)
	owner.Post(page+"/revenuecat/disable").Follow().Says(http.StatusOK, "Connect RevenueCat")
}
