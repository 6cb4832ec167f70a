package sdkapi_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

const custom = `{"type":"custom"}`

func TestABadEventIsRejectedAlone(t *testing.T) {
	o := start(t)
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
		answer := o.send("", "", custom, event).Has("accepted", 1).Has("rejected.0.index", 1)
		if got := answer.Field("rejected.0.error"); !strings.HasPrefix(got, problem) {
			t.Errorf("%.80s: %q does not begin with %q", event, got, problem)
		}
	}
	o.want("count(*)", "events", "AND type != 'custom'", "0")
}

func TestABadBatchIsRefused(t *testing.T) {
	o := start(t)
	for _, body := range []string{`{}`, `{"events":[]}`, `{"events":null}`, `{"events":{}}`, `[`} {
		o.SDK.Post("events", body).WantError(http.StatusBadRequest, "invalid_request")
	}
	o.SDK.Post("events", batch("", "", `{}`, `3`)).WantError(http.StatusBadRequest, "invalid_request").Has("error.rejected.1.index", 1)
	o.SDK.Post("events", batch("", "", slices.Repeat([]string{custom}, 101)...)).WantError(http.StatusRequestEntityTooLarge, "payload_too_large")

	largest := `{"type":"custom","metadata":"` + strings.Repeat("x", 32<<10) + `"}`
	o.SDK.Post("events", batch("", "", slices.Repeat([]string{largest}, 100)...)).Want(http.StatusOK).Has("accepted", 100).Has("rejected", "[]")
	o.want("count(*)", "events", "", "100")
}

func TestDuplicatesChangeNothing(t *testing.T) {
	o := start(t)
	sent := []string{
		`{"type":"custom","client_event_id":"event-001"}`,
		`{"type":"custom","client_event_id":"event-001"}`,
		`{"type":"conversion","revenue":4.99,"store":"play","transaction_id":"GPA.1"}`,
		`{"type":"conversion","revenue":9.99,"store":"play","transaction_id":"GPA.1"}`,
		`{"type":"conversion","revenue":4.99,"store":"play","transaction_id":"GPA.1","transaction_type":"refund"}`,
		`{"type":"conversion","revenue":2,"transaction_id":"GPA.1"}`,
		`{"type":"conversion","revenue":1,"store":"app_store","transaction_id":"GPA.1"}`,
		`{"type":"lead","event_name":"signup","customer_id":"ada"}`,
		`{"type":"lead","event_name":"signup","customer_id":"ada"}`,
	}
	o.send("phone", "", sent...).Has("accepted", 5).Has("duplicates", 4)
	o.send("phone", "", sent...).Has("accepted", 0).Has("duplicates", 9)
	o.want("revenue", "events", "AND type = 'conversion' ORDER BY seq", "4990000", "4990000", "1000000")

	// With the app's key and no conversion, the answer comes before the commit.
	another := `{"type":"custom","client_event_id":"event-002"}`
	o.SDK.Post("events", batch("phone", "", sent[0], another, another)).Has("accepted", 1).Has("duplicates", 2)
	o.want("count(*)", "events", "", "6")

	plant(t, o.Node, "vineyard").send("phone", "", sent...).Has("accepted", 5)
}

func TestAmountsAreExact(t *testing.T) {
	o := start(t)
	o.SDK.Post("events", batch("phone", "",
		`{"type":"conversion","revenue":0.1,"quantity":2.0}`,
		`{"type":"conversion","revenue":99999999999.999999,"currency":"eur"}`,
		`{"type":"conversion","revenue":2.5e-6,"currency":" usd "}`,
		`{"type":"conversion","transaction_type":"cancel"}`,
		`{"type":"conversion","app_store_jws":"aGVhZA.Ym9keQ.c2ln"}`,
	)).Has("accepted", 4).Has("rejected.0.index", 4)
	o.want("revenue; currency; revenue_base; transaction_type", "events", "ORDER BY seq",
		"100000|EUR|100000|purchase", "99999999999999999|EUR|99999999999999999|purchase", "3|USD||purchase", "|||cancel")
	o.want("quantity", "events", "AND quantity IS NOT NULL", "2")
}

func TestAnUnknownInstallIsToldToRegisterAgain(t *testing.T) {
	o := start(t)
	install := o.install("phone", "pears")
	if answer := o.send("phone", install, custom); strings.Contains(answer.Body, "action") {
		t.Errorf("a known install got %s", answer.Body)
	}
	other := plant(t, o.Node, "vineyard")
	other.send("phone", install, custom).Has("accepted", 1).Has("code", "install_not_found").Has("action", "reregister")
	other.want("matched_slug", "events", "", "")
}

func TestCreditComesFromTheInstallElseTheDevice(t *testing.T) {
	o := start(t)
	credited := o.install("phone", "pears")
	organic := o.install("phone", "")
	o.send("phone", credited, custom)
	o.send("phone", organic, custom)
	o.send("phone", "", custom)
	o.send("tablet", "", custom)
	o.want("matched_slug", "events", "ORDER BY seq", "pears", "", "pears", "")

	o.SDK.Post("app-installs/"+organic+"/claim", object{"install_referrer": o.tap("plums")}).Has("claim", "upgraded")
	o.want("matched_slug", "events", "ORDER BY seq", "pears", "plums", "plums", "")
}

func TestRenewalsAndRefundsFollowTheirPurchase(t *testing.T) {
	o := start(t)
	first, second := o.install("phone", "pears"), o.install("tablet", "plums")
	conversion := func(kind, id, original string) string {
		return fmt.Sprintf(`{"type":"conversion","revenue":5,"transaction_type":%q,"transaction_id":%q,"original_transaction_id":%q}`, kind, id, original)
	}
	o.send("tablet", second, conversion("refund", "apple-2", ""), conversion("purchase", "apple-2", "apple-1"))
	o.send("phone", first, conversion("purchase", "apple-1", "apple-1"), conversion("purchase", "GPA.1", "token"))
	o.send("tablet", second, conversion("purchase", "GPA.1..0", "token"), conversion("cancel", "", "token"))
	o.want("count(*); matched_slug; install_id", "events", "GROUP BY matched_slug, install_id", "6|pears|"+first)

	o.send("tablet", second, conversion("purchase", "a", "b"), conversion("purchase", "b", "a")).Has("accepted", 2)
}

func TestAnOpenIsKeptIfItsLinkWasLive(t *testing.T) {
	o := start(t)
	opened := func(slug string, ago time.Duration) string {
		return fmt.Sprintf(`{"type":"custom","open_slug":%q,"open_at":%q,"open_click_id":"!"}`, slug, o.Now().Add(-ago))
	}
	o.Owner.Put("links/plums", object{"disabled": true}).Want(http.StatusOK)
	o.Advance(time.Hour)
	o.send("phone", "", opened("plums", 2*time.Hour), opened("plums", time.Minute), opened("figs", 0), opened("pears", -time.Hour))
	o.want("open_slug; open_age / 3600000; open_at = created_at; open_click_id", "events", "ORDER BY seq", "plums|2|0|", "|||", "|||", "pears|0|1|")
}

func TestScreenViewsMakeASession(t *testing.T) {
	o := start(t)
	began := o.Now().Add(-time.Hour)
	var views []string
	for i := range 60 {
		views = append(views, fmt.Sprintf(`{"type":"screen_view","event_name":"screen %d","session_id":"run","client_event_id":"view-%04[1]d",
			"client_timestamp":%q}`, i, began.Add(time.Duration(i)*time.Second)))
	}
	o.send("phone", "", views[30:]...).Has("accepted", 30)
	o.send("phone", "", append(views, `{"type":"screen_view","event_name":"no session"}`)...).Has("accepted", 61)
	o.want("screen_count; json_array_length(screens); screens ->> '$[0].name'; screens ->> '$[49].name'; started_at; device_id; customer_id",
		"app_sessions", "", fmt.Sprintf("60|50|screen 0|screen 49|%d|phone|", began))
	o.want("count(*)", "events", "", "0")

	for _, customer := range []string{"ada", "bo"} {
		o.send("phone", "", `{"type":"identify","session_id":"run","customer_id":"`+customer+`"}`)
		o.want("customer_id", "app_sessions", "", customer)
	}
}

func TestOpens(t *testing.T) {
	o := start(t)
	for range 2 {
		o.SDK.Post("app-opens", `{"slug":"Pears","username":"","click_id":"no","device_id":"phone","app_version":null,"os":"ios"}`).Has("ok", true)
	}
	o.SDK.Post("app-opens", `{"device_id":"phone"}`).WantError(http.StatusBadRequest, "invalid_request")
	o.SDK.Post("app-opens", `{"slug":"figs"}`).WantError(http.StatusNotFound, "not_found")
	o.Owner.Put("links/plums", object{"disabled": true})
	o.SDK.Post("app-opens", `{"slug":"plums"}`).WantError(http.StatusGone, "link_paused")
	o.want("slug; click_id; device_id; os; length(ip_hash) > 0", "app_opens", "", "pears||phone|ios|1", "pears||phone|ios|1")
	o.SDK.Get("attribution?install_id="+o.install("phone", "")).Has("last_open.slug", "pears")
}

func TestADeviceHasOnePingADay(t *testing.T) {
	o := start(t)
	o.SetClock(o.Clock().Truncate(24 * time.Hour).Add(47 * time.Hour))
	for _, version := range []string{"1.0", "1.1", "1.2"} {
		o.SDK.Post("device-ping", object{"device_id": "phone", "app_version": version}).Has("ok", true)
		o.Advance(40 * time.Minute)
	}
	o.SDK.Post("device-ping", `{"device_id":7}`).WantError(http.StatusBadRequest, "invalid_request")
	o.want("app_version", "device_days", "ORDER BY day", "1.0", "1.2")
}
