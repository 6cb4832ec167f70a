package webhooks_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/change"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

func TestEachEventArrivesOnceAndErasureReachesTheLog(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o, r := start(t, allowPrivate), listen(t, 200)
	var catalogue struct{ Events []string }
	o.Owner.Get("webhooks").Decode(&catalogue)
	path, secret := o.subscribe(r, catalogue.Events...)
	second := o.Owner.Post("apps", object{"name": "Second"}).Want(201).Field("id")
	o.Owner.Post("webhooks", object{"url": r.URL, "app_id": second, "events": catalogue.Events}).Want(201)

	link := o.SDK.Post("referral-links", object{"customer_id": "ann"}).Want(201)
	r.await(t, `"link.created"`, strings.TrimSpace(link.Body))
	tap := o.Visitor().With("User-Agent", apitest.Android).Get("/r/orchard/" + link.Field("slug"))
	r.await(t, `"click.recorded"`, `"username":"orchard","click":{"id":"`+tap.ClickID())
	install := o.SDK.Post("app-installs", object{"device_id": "d1", "os": "android", "install_referrer": tap.Referrer()}).
		Want(200).Field("install_id")
	r.await(t, `"app.installed"`, `"type":"non-organic"`, `"url":"`+link.Field("url"), `"device_id":"d1"`, `"blocked_by":[]`)
	for range 2 {
		o.SDK.Post("events", object{"install_id": install, "device_id": "d1", "events": []object{
			{"type": "identify", "customer_id": "bob"}, {"type": "custom", "event_name": "quiet"},
			{"type": "conversion", "revenue": 9.99, "currency": "EUR", "client_event_id": "order-0001"},
		}})
	}
	r.await(t, `"event.lead"`, `"customer_id":"bob"`)
	r.await(t, `"event.conversion"`, `"revenue":9.99`)
	r.await(t, `"referral.converted"`, `"referrer_customer_id":"ann"`, `"url":"`+link.Field("url"))
	r.await(t, `"referral.paid"`)
	o.SDK.Post("app-opens", object{"slug": "pears", "device_id": "d1"})
	r.await(t, `"app.opened"`, `"slug":"pears"`)

	organic := o.SDK.Post("app-installs", object{"device_id": "d2", "os": "ios"}).Want(200).Field("install_id")
	r.await(t, `"app.installed"`, `"type":"organic"`, `"link":null`)
	o.SDK.Post("app-installs/"+organic+"/claim", object{"install_referrer": o.TapAndSettle("/r/orchard/pears").Referrer()}).Want(200)
	r.await(t, `"app.install_updated"`, `"campaign":"spring"`)

	o.Owner.Put("links/pears", object{"label": "Ripe"}).Want(200)
	r.await(t, `"link.updated"`, `"label":"Ripe"`)
	o.Owner.Delete("links/pears").Want(200)
	r.await(t, `"link.deleted"`, `"permanent":false`)

	o.AwaitCount(0, countPending)
	if got := r.requests(); len(got) != 13 || slices.ContainsFunc(got, func(r received) bool { return !r.signedWith(secret) }) {
		t.Errorf("want 13 signed requests, got %v", got)
	}
	o.Owner.Get(path+"/deliveries?limit=1").Has("data.0.status", "delivered").Has("data.0.response_excerpt", strings.Repeat("é", 500))

	o.Owner.Delete("customers/bob").Want(200)
	o.WantCount(0, `SELECT count(*) FROM webhook_deliveries WHERE instr(data, '"bob"') OR instr(data, '"d1"') OR instr(data, ?) OR instr(data, ?)`, install, tap.ClickID())
	if _, err := o.Commands.DeleteApp(t.Context(), change.Change{Actor: change.Operator.In(o.ID), Key: second}); err != nil {
		t.Fatal(err)
	}
	o.WantCount(1, `SELECT count(*) FROM webhooks`)
	o.Advance(31 * 24 * time.Hour)
	o.RunJob("daily")
	o.WantCount(0, `SELECT count(*) FROM webhook_deliveries`)
}

func TestErasingADeviceReachesTheDeliveriesOfItsWebEvents(t *testing.T) {
	const origin = "https://shop.example"
	o, r := start(t, allowPrivate), listen(t, 200)
	o.subscribe(r, "event.lead")
	key := o.Owner.Post("site-keys", object{"origins": []string{origin}}).Want(201).Field("key")
	tap := o.TapAndSettle("/r/orchard/pears")
	o.Visitor().With("Origin", origin).Post("web-events", object{
		"k": key, "click_id": tap.ClickID(), "consent": true,
		"events": []object{{"type": "lead", "event_name": "lead", "metadata": object{"name": "Ada"}}},
	}).Want(200)
	r.await(t, `"event.lead"`, `"Ada"`)
	o.SDK.Post("app-installs", object{"device_id": "d1", "os": "android", "install_referrer": tap.Referrer()}).Has("matched", true)
	o.Owner.Delete("devices/d1").Want(200)
	o.WantCount(0, `SELECT count(*) FROM webhook_deliveries`)
}
