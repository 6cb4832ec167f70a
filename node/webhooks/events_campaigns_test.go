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

func TestAnInstallsWebhookNamesItsStoreAndSource(t *testing.T) {
	o, r := start(t, allowPrivate), listen(t, 200)
	o.subscribe(r, "app.installed")
	for _, c := range []struct{ installer, referrer, want string }{
		{"com.android.vending", "adto_click=0123456789abcdef", `"install_store":"google_play","install_source":"adto_link"`},
		{"com.apple.testflight", "", `"install_store":"testflight"}`},
		{"org.fdroid.fdroid", "utm_source=reddit", `"install_store":"org.fdroid.fdroid","install_source":"other"`},
		{"", "utm_source=google-play&utm_medium=organic", `"install_source":"play_store"`},
		{"", "utm_source=google&utm_medium=organic", `"install_source":"google_search"`},
		{"", "gclid=Cj0KCQ", `"install_source":"google_ads"`},
		{"", "adjust_reftag=abc&utm_source=google", `"install_source":"adjust"`},
		{"", "utm_source=gemini", `"install_source":"gemini"`},
		{"", "utm_source=apps.instagram.com&utm_campaign=ig4a", `"install_source":"instagram"`},
		{"", "utm_source=apps.facebook.com&utm_campaign=fb4a", `"install_source":"facebook"`},
	} {
		report := object{"os": "android", "installer_package": c.installer, "install_referrer": c.referrer}
		r.await(t, o.SDK.Post("app-installs", report).Want(200).Field("install_id"), c.want)
	}
}
