package ingest_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"tapline/testenv/sdktest"
)

const custom = `{"type":"custom"}`

func TestDuplicatesChangeNothing(t *testing.T) {
	o := sdktest.Start(t)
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
	o.Send("phone", "", sent...).Has("accepted", 5).Has("duplicates", 4)
	o.Send("phone", "", sent...).Has("accepted", 0).Has("duplicates", 9)
	o.Want("revenue", "events", "AND type = 'conversion' ORDER BY seq", "4990000", "4990000", "1000000")

	// With the app's key and no conversion, the answer comes before the commit.
	another := `{"type":"custom","client_event_id":"event-002"}`
	o.SDK.Post("events", sdktest.Batch("phone", "", sent[0], another, another)).Has("accepted", 1).Has("duplicates", 2)
	o.Want("count(*)", "events", "", "6")

	sdktest.Plant(t, o.Node, "vineyard").Send("phone", "", sent...).Has("accepted", 5)
}

func TestCreditComesFromTheInstallElseTheDevice(t *testing.T) {
	o := sdktest.Start(t)
	credited := o.Install("phone", "pears")
	organic := o.Install("phone", "")
	o.Send("phone", credited, custom)
	o.Send("phone", organic, custom)
	o.Send("phone", "", custom)
	o.Send("tablet", "", custom)
	o.Want("matched_slug", "events", "ORDER BY seq", "pears", "", "pears", "")

	o.SDK.Post("app-installs/"+organic+"/claim", object{"install_referrer": o.Tap("plums")}).Has("claim", "upgraded")
	o.Want("matched_slug", "events", "ORDER BY seq", "pears", "plums", "plums", "")
}

func TestRenewalsAndRefundsFollowTheirPurchase(t *testing.T) {
	o := sdktest.Start(t)
	first, second := o.Install("phone", "pears"), o.Install("tablet", "plums")
	conversion := func(kind, id, original string) string {
		return fmt.Sprintf(`{"type":"conversion","revenue":5,"transaction_type":%q,"transaction_id":%q,"original_transaction_id":%q}`, kind, id, original)
	}
	o.Send("tablet", second, conversion("refund", "apple-2", ""), conversion("purchase", "apple-2", "apple-1"))
	o.Send("phone", first, conversion("purchase", "apple-1", "apple-1"), conversion("purchase", "GPA.1", "token"))
	o.Send("tablet", second, conversion("purchase", "GPA.1..0", "token"), conversion("cancel", "", "token"))
	o.Want("count(*); matched_slug; install_id", "events", "GROUP BY matched_slug, install_id", "6|pears|"+first)

	o.Send("tablet", second, conversion("purchase", "a", "b"), conversion("purchase", "b", "a")).Has("accepted", 2)
}

func TestAnOpenIsKeptIfItsLinkWasLive(t *testing.T) {
	o := sdktest.Start(t)
	opened := func(slug string, ago time.Duration) string {
		return fmt.Sprintf(`{"type":"custom","open_slug":%q,"open_at":%q,"open_click_id":"!"}`, slug, o.Now().Add(-ago))
	}
	o.Owner.Put("links/plums", object{"disabled": true}).Want(http.StatusOK)
	o.Advance(time.Hour)
	o.Send("phone", "", opened("plums", 2*time.Hour), opened("plums", time.Minute), opened("figs", 0), opened("pears", -time.Hour))
	o.Want("open_slug; open_age / 3600000; open_at = created_at; open_click_id", "events", "ORDER BY seq", "plums|2|0|",
		"|||", "|||", "pears|0|1|")
}

func TestScreenViewsMakeASession(t *testing.T) {
	o := sdktest.Start(t)
	began := o.Now().Add(-time.Hour)
	var views []string
	for i := range 60 {
		views = append(views, fmt.Sprintf(`{"type":"screen_view","event_name":"screen %d","session_id":"run","client_event_id":"view-%04[1]d",
			"client_timestamp":%q}`, i, began.Add(time.Duration(i)*time.Second)))
	}
	o.Send("phone", "", views[30:]...).Has("accepted", 30)
	o.Send("phone", "", append(views, `{"type":"screen_view","event_name":"no session"}`)...).Has("accepted", 61)
	o.Want("screen_count; json_array_length(screens); screens ->> '$[0].name'; screens ->> '$[49].name'; started_at; device_id; customer_id",
		"app_sessions", "", fmt.Sprintf("60|50|screen 0|screen 49|%d|phone|", began))
	o.Want("count(*)", "events", "", "0")

	for _, customer := range []string{"ada", "bo"} {
		o.Send("phone", "", `{"type":"identify","session_id":"run","customer_id":"`+customer+`"}`)
		o.Want("customer_id", "app_sessions", "", customer)
	}
}
