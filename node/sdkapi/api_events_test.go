package sdkapi_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"tapline/testenv"
	"tapline/testenv/sdktest"
)

const custom = `{"type":"custom"}`

func TestABadEventIsRejectedAlone(t *testing.T) {
	o := sdktest.Start(t)
	for event, problem := range map[string]string{
		`7`: "an event must be", `null`: "an event must be", `{}`: "type", `{"type":"sale"}`: "type",
		`{"type":"custom","client_event_id":"short"}`:                                              "client_event_id",
		`{"type":"identify","customer_id":"  "}`:                                                   "customer_id",
		`{"type":"screen_view"}`:                                                                   "event_name",
		`{"type":"screen_view","event_name":"Home","revenue":0}`:                                   "revenue",
		`{"type":"conversion"}`:                                                                    "revenue",
		`{"type":"conversion","revenue":-1}`:                                                       "revenue",
		`{"type":"conversion","revenue":"4.99"}`:                                                   "revenue",
		`{"type":"conversion","revenue":1e999999999}`:                                              "revenue",
		`{"type":"conversion","revenue":1,"quantity":0}`:                                           "quantity",
		`{"type":"conversion","revenue":1,"quantity":1.5}`:                                         "quantity",
		`{"type":"conversion","revenue":1,"store":"amazon"}`:                                       "store",
		`{"type":"conversion","revenue":1,"purchase_type":"gift"}`:                                 "purchase_type",
		`{"type":"conversion","revenue":1,"transaction_type":"loan"}`:                              "transaction_type",
		`{"type":"conversion","app_store_jws":"receipt"}`:                                          "app_store_jws",
		`{"type":"custom","open_slug":"pears"}`:                                                    "open_at",
		`{"type":"custom","metadata":` + strings.Repeat("[", 101) + strings.Repeat("]", 101) + `}`: "metadata must be nested",
		`{"type":"custom","metadata":"` + strings.Repeat("x", 64<<10) + `"}`:                       "metadata",
		`{"type":"lead","app_store_jws":"a.b.` + strings.Repeat("c", 16381) + `"}`:                 "app_store_jws",
	} {
		answer := o.Send("", "", custom, event).Has("accepted", 1).Has("rejected.0.index", 1)
		if got := answer.Field("rejected.0.error"); !strings.HasPrefix(got, problem) {
			t.Errorf("%.80s: %q does not begin with %q", event, got, problem)
		}
	}
	o.Want("count(*)", "events", "AND type != 'custom'", "0")
}

func TestABadBatchIsRefused(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o := sdktest.Start(t)
	for _, body := range []string{`{}`, `{"events":[]}`, `{"events":null}`, `{"events":{}}`, `[`} {
		o.SDK.Post("events", body).WantError(http.StatusBadRequest, "invalid_request")
	}
	o.SDK.Post("events", sdktest.Batch("", "", `{}`, `3`)).WantError(http.StatusBadRequest, "invalid_request").
		Has("error.rejected.1.index", 1)
	o.SDK.Post("events", sdktest.Batch("", "", slices.Repeat([]string{custom}, 101)...)).
		WantError(http.StatusRequestEntityTooLarge, "payload_too_large")

	largest := `{"type":"custom","metadata":"` + strings.Repeat("x", 32<<10) + `"}`
	o.SDK.Post("events", sdktest.Batch("", "", slices.Repeat([]string{largest}, 100)...)).Want(http.StatusOK).
		Has("accepted", 100).Has("rejected", "[]")
	o.Want("count(*)", "events", "", "100")
}

func TestAmountsAreExact(t *testing.T) {
	o := sdktest.Start(t)
	o.SDK.Post("events", sdktest.Batch("phone", "",
		`{"type":"conversion","revenue":0.1,"quantity":2.0}`,
		`{"type":"conversion","revenue":99999999999.999999,"currency":"eur"}`,
		`{"type":"conversion","revenue":2.5e-6,"currency":" usd "}`,
		`{"type":"conversion","transaction_type":"cancel"}`,
		`{"type":"conversion","app_store_jws":"aGVhZA.Ym9keQ.c2ln"}`,
	)).Has("accepted", 4).Has("rejected.0.index", 4)
	o.Want("revenue; currency; revenue_base; transaction_type", "events", "ORDER BY seq",
		"100000|EUR|100000|purchase", "99999999999999999|EUR|99999999999999999|purchase", "3|USD||purchase", "|||cancel")
	o.Want("quantity", "events", "AND quantity IS NOT NULL", "2")
}

func TestAnUnknownInstallIsToldToRegisterAgain(t *testing.T) {
	o := sdktest.Start(t)
	install := o.Install("phone", "pears")
	if answer := o.Send("phone", install, custom); strings.Contains(answer.Body, "action") {
		t.Errorf("a known install got %s", answer.Body)
	}
	other := sdktest.Plant(t, o.Node, "vineyard")
	other.Send("phone", install, custom).Has("accepted", 1).Has("code", "install_not_found").Has("action", "reregister")
	other.Want("matched_slug", "events", "", "")
}
