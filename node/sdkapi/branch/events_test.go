package branch_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"tapline/testenv/apitest"
	"tapline/testenv/branchtest"
)

func TestAnEventsFields(t *testing.T) {
	const columns = "type; revenue; currency; transaction_id; product_id; quantity; purchase_type; metadata"
	cases := map[string]func(*scene){}
	for name, c := range map[string]struct{ event, body, want string }{
		"a purchase": {
			"PURCHASE", `{"event_data":{"revenue":4.99,"currency":"eur","transaction_id":"t1","tax":0.8,"coupon":"A&B"},
				"custom_data":{"coupon":"mine"},"customer_event_alias":"Pears","content_items":[{"$quantity":2,"$sku":"pear"}]}`,
			`conversion|4990000|EUR|t1|pear|2||{"branch_coupon":"A&B","content_items":[{"$quantity":2,"$sku":"pear"}],` +
				`"coupon":"mine","customer_event_alias":"Pears","tax":0.8}`,
		},
		"a subscription, in the account's currency": {
			"SUBSCRIBE", `{"event_data":{"revenue":10}}`, "conversion|10000000|EUR||||subscription|",
		},
		"a purchase with no amount": {
			"PURCHASE", `{"event_data":{"transaction_id":"t1"}}`, `custom|||||||{"transaction_id":"t1"}`,
		},
		"a negative amount": {"PURCHASE", `{"event_data":{"revenue":-5}}`, `custom|||||||{"revenue":-5}`},
		"an amount that is no sale": {
			"ADD_TO_CART", `{"event_data":{"revenue":3,"currency":"EUR"}}`, "custom|3000000|EUR|||||",
		},
		"a part of an item": {
			"weighed", `{"content_items":[{"$canonical_identifier":"figs","$quantity":1.5}]}`,
			`custom||||figs|||{"content_items":[{"$canonical_identifier":"figs","$quantity":1.5}]}`,
		},
		"two items": {
			"VIEW_ITEMS", `{"content_items":[{"$sku":"a"},{"$sku":"b"}]}`, `custom|||||||{"content_items":[{"$sku":"a"},{"$sku":"b"}]}`,
		},
		"keys of the wrong type": {"odd", `{"event_data":7,"custom_data":"x"}`, "custom|||||||"},
		"a purchase with too much metadata": {
			"PURCHASE", `{"event_data":{"revenue":1},"custom_data":{"a":"` + strings.Repeat("x", 300<<10) + `"}}`,
			"conversion|1000000|EUR|||||",
		},
	} {
		cases[name] = func(s *scene) {
			var body keys
			s.Must(json.Unmarshal([]byte(c.body), &body))
			s.iphone.Launch()
			request := s.iphone.EventRequest(c.event, body)
			text, err := json.Marshal(request.Body)
			s.Must(err)
			s.iphone.Client.Post("/branch"+request.Path, strings.ReplaceAll(string(text), `\u0026`, "&")).Want(200)
			s.has("events", columns, c.want)
			s.has("events", "event_name; device_id; install_id; sdk_name; sdk_version; reported_by",
				c.event+"|iphone|"+s.iphone.Token+"|branch-ios|3.14.0|")
		}
	}
	play(t, cases)
}

func TestEvents(t *testing.T) {
	play(t, map[string]func(*scene){
		"a retry counts once, and a second call twice": func(s *scene) {
			s.pixel.Launch()
			purchase := s.pixel.EventRequest("PURCHASE", keys{"event_data": keys{"revenue": 2}})
			s.pixel.Send(purchase).Want(200)
			s.pixel.Send(purchase.Retried()).Want(200)
			s.has("events", "client_event_id", purchase.Body["branch_sdk_request_unique_id"].(string)[:36])
			s.pixel.Event("PURCHASE", keys{"event_data": keys{"revenue": 2}})
			s.Settle()
			s.Owner.Get("analytics?event=revenue&group_by=link").Has("data.0.revenue", 4)
		},
		"Android's billing helper names the order in custom_data": func(s *scene) {
			for range 2 {
				s.pixel.Event("PURCHASE", keys{
					"event_data":  keys{"revenue": 5, "currency": "EUR"},
					"custom_data": keys{"order_id": "GPA.1", "purchase_token": "token", "logged_from_IAP": "true"},
				})
			}
			s.has("events", "transaction_id; original_transaction_id; store", "GPA.1|token|play")
		},
		"iOS leaves control characters as they are": func(s *scene) {
			body := `{"branch_key":"` + s.iphone.Key + `","name":"typed","custom_data":{"text":"a` + "\x01\x1f" + `\\\"b"}}`
			s.iphone.Client.Post("/branch/v2/event/custom", body).Want(200)
			s.has("events", "metadata ->> 'text'", "a\x01\x1f\\\"b")
		},
		"one that cannot be stored says why": func(s *scene) {
			s.pixel.Send(s.pixel.EventRequest("")).Want(400).Has("error.message", "name is required")
			for _, s.pixel.Identity = range []string{"", "ada"} {
				large := s.pixel.EventRequest("looked", keys{"custom_data": keys{"a": strings.Repeat("x", 65<<10)}})
				s.pixel.Send(large).Want(400).Has("error.message", "metadata must be at most 64 KiB")
			}
		},
		"each follows the open before it, with no pause between them": func(s *scene) {
			s.pixel.Launch(keys{"install_referrer_extras": s.Referrer(s.pixelTap("x"))})
			s.pixel.Purchase(1, "EUR", "before")
			s.Advance(time.Second)
			s.pixel.Open(s.link("y"))
			s.pixel.Launch()
			s.pixel.Purchase(2, "EUR", "after")
			s.iphone.Launch()
			s.iphone.Purchase(4, "EUR", "elsewhere")
			s.has("events", "transaction_id; matched_slug; open_slug; open_click_id IN (SELECT click_id FROM app_opens)",
				"before|x||", "after|x|y|1", "elsewhere|||")
			s.Owner.Get("analytics?event=revenue&group_by=link&link=y").Has("data.0.revenue", 2)
			s.Owner.Get("analytics?event=revenue&group_by=link&link=x").Has("data.0.revenue", 1)
		},
		"an open earns nothing after its window": func(s *scene) {
			s.pixel.Launch(keys{"install_referrer_extras": s.Referrer(s.pixelTap("x"))})
			s.Configure(keys{"reengagement_window_hours": 1})
			s.pixel.Open(s.link("y"))
			s.Advance(2 * time.Hour)
			s.pixel.Purchase(2, "EUR", "late")
			s.Settle()
			s.Owner.Get("analytics?event=revenue&group_by=link&link=x").Has("data.0.revenue", 2)
		},
	})
}

func TestTheLastTouch(t *testing.T) {
	ask := func(p *branchtest.Phone, parts ...keys) apitest.Response {
		return p.Send(p.UserDataRequest("/v1/cpid/latd", parts...)).Want(200)
	}
	const touch = "last_attributed_touch_data"
	play(t, map[string]func(*scene){
		"it is the install's link, and then the last open's": func(s *scene) {
			s.pixel.Launch(keys{"install_referrer_extras": s.Referrer(s.pixelTap("x"))})
			ask(s.pixel).Has(touch+".fruit", "x").Has("attribution_window", 30)
			s.pixel.Open(s.link("y") + "?dec_campaign=winter")
			ask(s.pixel).Has(touch+".fruit", "y").Has(touch+".~campaign", "winter")
		},
		"each SDK sends its window in another place": func(s *scene) {
			s.iphone.Open(s.link("x"))
			s.Advance(3 * day)
			ask(s.iphone, keys{"attribution_window": 4}).Has(touch+".fruit", "x").Has("attribution_window", 4)
			ask(s.iphone, keys{"attribution_window": 2}).Has(touch, "{}")
			s.iphone.Device["attribution_window"] = 2
			ask(s.iphone).Has(touch, "{}").Has("attribution_window", 2)
		},
		"a device's id alone gets none": func(s *scene) {
			s.pixel.Open(s.link("x"))
			s.pixel.Token = ""
			ask(s.pixel).Has(touch, "{}")
		},
	})
}
