package webhooks_test

import "testing"

func TestWebhooksNameTheAdAndTheReporter(t *testing.T) {
	const google = `"ad_campaign":{"network":"google","campaign":"77"`
	o, r := start(t, allowPrivate), listen(t, 200)
	o.subscribe(r, "app.installed", "app.install_updated", "event.conversion")

	o.SDK.Post("app-installs", object{"os": "android", "install_referrer": "utm_source=reddit"}).Want(200)
	r.await(t, `"app.installed"`, `"matched":false`, `"ad_campaign":{"network":"reddit"`)

	install := o.SDK.Post("app-installs", object{"os": "android", "device_id": "d1"}).Want(200).Field("install_id")
	o.SDK.Post("app-installs/"+install+"/claim", object{"install_referrer": "gclid=Cj0KCQ&gad_campaignid=77"}).Want(200)
	r.await(t, `"app.install_updated"`, google)

	purchase := []object{{"type": "conversion", "revenue": 5, "customer_id": "ada"}}
	o.SDK.Post("events", object{"install_id": install, "events": purchase}).Want(200)
	r.await(t, `"event.conversion"`, `"reported_by":"app"`, google)
	o.Owner.Post("events", object{"events": purchase}).Want(200)
	r.await(t, `"event.conversion"`, `"reported_by":"server"`, `"install_id":null`, google)
}
