package revenue_test

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"

	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/fakefiles"
)

const serviceAccount = "push@orchard.iam.gserviceaccount.com"

// google pushes as Pub/Sub does.
type google struct {
	*orchard
	certs *fakefiles.Server
	key   jose.JSONWebKey
}

func startGoogle(t *testing.T) *google {
	certs := fakefiles.Start(t)
	g := &google{orchard: start(t, "GOOGLE_CERTS_URL="+certs.URL+"/certs"), certs: certs}
	g.newKey("first")
	g.publish()
	return g
}

func (g *google) newKey(id string) {
	g.key = jose.JSONWebKey{Key: testenv.Must(rsa.GenerateKey(rand.Reader, 1024)), KeyID: id, Algorithm: "RS256", Use: "sig"}
}

func (g *google) publish() {
	g.certs.Put("certs", string(testenv.Must(json.Marshal(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{g.key.Public()}}))))
}

func (g *google) post(changes object, body any) apitest.Response {
	g.t.Helper()
	claims := object{"iss": "https://accounts.google.com", "aud": g.playURL, "exp": g.Clock().Add(time.Hour).Unix(),
		"email": serviceAccount, "email_verified": true}
	maps.Copy(claims, changes)
	token := testenv.Must(jwt.Signed(testenv.Must(jose.NewSigner(jose.SigningKey{Algorithm: jose.RS256, Key: g.key}, nil))).Claims(claims).Serialize())
	return g.Visitor().With("Authorization", "Bearer "+token).Post(pathOf(g.playURL), body)
}

func message(packageName, kind string, detail object) object {
	data := testenv.Must(json.Marshal(object{"version": "1.0", "packageName": packageName, "eventTimeMillis": "1503349566168", kind + "Notification": detail}))
	return object{"message": object{"data": data, "messageId": rand.Text()}, "subscription": "projects/orchard/subscriptions/play"}
}

func (g *google) push(kind string, detail object, outcome string) {
	g.t.Helper()
	g.post(nil, message("com.orchard.app", kind, detail)).Has("outcome", outcome)
}

func (g *google) buy(order, token string, price float64) {
	g.t.Helper()
	g.report(object{"store": "play", "transaction_id": order, "original_transaction_id": token, "revenue": price}).Has("accepted", 1)
}

func TestPlayConfirmsRefundsAndCancelsWhatTheAppReported(t *testing.T) {
	g := startGoogle(t)
	token := strings.Repeat("long.", 40)
	subscription := func(kind int, outcome string) {
		t.Helper()
		g.push("subscription", object{"notificationType": kind, "purchaseToken": token}, outcome)
	}
	g.push("test", object{}, "test")
	g.buy("GPA.1", token, 3)
	subscription(4, "updated")
	g.buy("GPA.1..0", token, 5)
	subscription(2, "ignored")
	subscription(3, "recorded")
	subscription(12, "recorded")
	g.push("voidedPurchase", object{"orderId": "GPA.1..0", "purchaseToken": token, "refundType": 1}, "duplicate")
	g.push("voidedPurchase", object{"orderId": "GPA.1..7", "purchaseToken": token, "refundType": 1}, "unmatched")
	g.push("voidedPurchase", object{"orderId": "GPA.1", "purchaseToken": token, "refundType": 2}, "ignored")
	g.WantRows("transaction_type; transaction_id; source", "events ORDER BY seq", "purchase|GPA.1|store",
		"purchase|GPA.1..0|", "cancel|GPA.1..0|store", "refund|GPA.1..0|store")
	g.wantRevenue(3)

	g.outlive()
	voided := message("com.orchard.app", "voidedPurchase", object{"orderId": "GPA.1", "purchaseToken": token, "refundType": 1})
	g.post(nil, voided).Has("outcome", "recorded")
	g.post(nil, voided).Has("outcome", "duplicate")
	g.wantRevenue(0)
}

func TestPlayCanSpeakBeforeTheApp(t *testing.T) {
	g := startGoogle(t)
	g.push("oneTimeProduct", object{"notificationType": 1, "purchaseToken": "kept"}, "unmatched")
	g.push("voidedPurchase", object{"orderId": "GPA.2", "purchaseToken": "returned"}, "unmatched")
	g.buy("GPA.1", "kept", 3)
	g.buy("GPA.2", "returned", 5)
	g.WantRows("transaction_type; source", "events ORDER BY seq", "purchase|store", "purchase|", "refund|store")
	g.WantRows("outcome; purchase_token", "store_notifications ORDER BY seq", "updated|", "recorded|")
	g.wantRevenue(3)
}

func TestPlaysTokenIsChecked(t *testing.T) {
	g := startGoogle(t)
	test := message("com.orchard.app", "test", object{})
	g.Visitor().Post(pathOf(g.playURL), test).WantError(http.StatusUnauthorized, "invalid_token")
	for _, flaw := range []object{
		{"iss": "https://accounts.example"}, {"aud": g.appleURL}, {"exp": 1}, {"exp": nil},
		{"email": "other@rival.iam.gserviceaccount.com"}, {"email_verified": false},
	} {
		g.post(flaw, test).WantError(http.StatusUnauthorized, "invalid_token")
	}
	g.post(object{"iss": "accounts.google.com"}, test).Has("outcome", "test")
	g.post(nil, object{"message": "hello"}).Want(http.StatusBadRequest)
	g.post(nil, message("com.rival", "test", object{})).Want(http.StatusOK).Has("outcome", "ignored")

	g.newKey("first")
	g.post(nil, test).WantError(http.StatusUnauthorized, "invalid_token")
	if g.certs.Count() != 1 {
		t.Errorf("the keys were downloaded %d times", g.certs.Count())
	}
	g.newKey("second")
	g.certs.Put("certs", "")
	g.Advance(time.Minute)
	g.post(nil, test).WantError(http.StatusServiceUnavailable, "unavailable")
	g.publish()
	g.Advance(time.Minute)
	g.post(nil, test).Has("outcome", "duplicate")

	g.Owner.Put(g.stores(), object{"play_service_account": nil}).Want(http.StatusOK)
	g.post(nil, test).Want(http.StatusForbidden)
}
