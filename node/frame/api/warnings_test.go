package api_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func warningsOf(t *testing.T, answer apitest.Response) []string {
	t.Helper()
	var body struct{ Warnings []string }
	answer.Decode(&body)
	if answer.Status >= 300 || len(body.Warnings) == 0 && strings.Contains(answer.Body, `"warnings"`) {
		t.Errorf("the answer is %d %s", answer.Status, answer.Body)
	}
	return body.Warnings
}

func wantWarnings(t *testing.T, answer apitest.Response, want ...string) {
	t.Helper()
	if got := warningsOf(t, answer); !slices.Equal(got, want) {
		t.Errorf("got the warnings %q\nwant %q", got, want)
	}
}

func unknown(field, meant string) string {
	warning := field + " is not a known field, and was ignored"
	if meant != "" {
		warning += "; did you mean " + meant + "?"
	}
	return warning
}

func TestAServerIsWarnedOfStrayFields(t *testing.T) {
	_, acme := nodetest.Acme(t)
	for _, server := range []apitest.Client{acme.ServerKey("write"), acme.Owner} {
		for _, c := range []struct {
			path, body string
			want       []string
		}{
			{"links", `{"target":"https://a.example","metadata":{"any":{"key":1}}}`, nil},
			{"links", `{"tagret":"https://a.example"}`, []string{unknown("tagret", "target")}},
			{"links", `{"ogTitle":"a","zzz":null}`, []string{unknown("ogTitle", "og_title"), unknown("zzz", "")}},
			{"links", `{"title":"a"}`, []string{unknown("title", "og_title")}},
			{"links", `{"url":"https://a.example"}`, []string{"url cannot be set here, and was ignored"}},
			{"temp-links", `{"ttl_seconds":600}`, []string{"ttl_seconds cannot be set here, and was ignored; did you mean ttlSeconds?"}},
			{"links/bulk", `{"links":[{},{"lable":"a"},{"lable":"b"},7]}`, []string{unknown("links[1].lable", "label")}},
			{"apps", `{"name":"a","strict_fraud_mode":true}`, nil},
			{"events", `{"deviceId":"d","events":[{"type":"lead","customerid":"c","email":"a@b.example"}]}`,
				[]string{unknown("deviceId", "device_id"), unknown("events[0].customerid", "customer_id")}},
		} {
			wantWarnings(t, server.Post(c.path, c.body), c.want...)
		}
	}
	wantWarnings(t, acme.SDK.Post("events", `{"x":1,"events":[{"type":"lead","y":2}]}`))
	wantWarnings(t, acme.SDK.Post("temp-links", `{"x":1}`))
}

func TestAServerIsWarnedOfItsQueryAndOfDroppedValues(t *testing.T) {
	_, acme := nodetest.Acme(t)
	server := acme.ServerKey("write")
	server.Post("links", `{"slug":"a"}`).Want(201)
	const stray, dropped = " is not a known query parameter, and was ignored", ": expected a string, got number, and was dropped"
	wantWarnings(t, server.Get("links?tag=a&sort=slug&order=asc&limit=1&include_deleted=1"))
	wantWarnings(t, server.Get("links?tags=a"), "tags"+stray+"; did you mean tag?")
	wantWarnings(t, server.Get("clicks?sinse=2027-01-01"), "sinse"+stray+"; did you mean since?")
	wantWarnings(t, server.Post("links?slug=b", `{}`), "slug"+stray)
	wantWarnings(t, acme.SDK.Get("sdk-config?packge=a"))

	const batch = `{"events":[{"type":"identify","customer_id":1},{"type":"lead","customer_id":2},{"type":"lead","customer_id":3}]}`
	wantWarnings(t, server.Post("events", batch), "events[1].customer_id has the wrong type"+dropped)
	wantWarnings(t, server.Post("app-opens", `{"slug":"a","device_id":7}`), "device_id has the wrong type"+dropped)
	wantWarnings(t, acme.SDK.Post("events", batch))
	wantWarnings(t, acme.Owner.Delete("links/a?permanant=true"), "permanant"+stray+"; did you mean permanent?")
}

func TestAnObjectThatWasReadCanBeSentBack(t *testing.T) {
	_, acme := nodetest.Acme(t)
	server := acme.ServerKey("write")
	app := server.Post("apps", apitest.App)
	link := server.Post("links", `{"slug":"a","typo":1,"routing_rules":[{"percent":5,"target":"https://a.example"}]}`).Body
	temporary, template := server.Post("temp-links", `{}`), server.Post("link-templates", `{"name":"t"}`)
	hook := acme.Owner.Post("webhooks", `{"url":"https://hooks.example"}`)
	server.Put("links/a", `{"label":"changed since"}`).Want(200)
	for path, read := range map[string]string{
		"links/a": link, "links/upsert": link, "account": server.Get("account").Body, "apps/" + app.Field("id"): app.Body,
		"temp-links/" + temporary.Field("slug"): temporary.Body, "link-templates/" + template.Field("id"): template.Body,
		"webhooks/" + hook.Field("id"): server.Get("webhooks").Field("data.0"), "settings/retention": server.Get("settings/retention").Body,
		"settings/currency": server.Get("settings/currency").Body,
	} {
		wantWarnings(t, acme.Owner.Put(path, read))
	}
	renamed := strings.Replace(link, `"slug":"a"`, `"slug":"b"`, 1)
	wantWarnings(t, server.Put("links/a", renamed), "slug cannot be set here, and was ignored")
	wantWarnings(t, server.Post("links/bulk", `{"links":[`+renamed+`]}`))
}

func TestWarningsAreBounded(t *testing.T) {
	_, acme := nodetest.Acme(t)
	body := map[string]int{}
	for i := range 500 {
		body[fmt.Sprint(i, strings.Repeat("é", 500))] = i
	}
	warnings := warningsOf(t, acme.Owner.Post("links", body))
	if len(warnings) != 20 || len(warnings[0]) > 200 {
		t.Errorf("got %d warnings, the first of %d bytes", len(warnings), len(warnings[0]))
	}
}

func TestAnyKeyIsWarnedOfWhatAnInstallLoses(t *testing.T) {
	_, acme := nodetest.Acme(t)
	answer := acme.SDK.Post("app-installs", `{"os":"ios","screen_width":1170,"utc_offset_min":900,"install_state":"new",
		"sent_at_client":"today","os_verison":"18","metadata":"`+strings.Repeat("a", 33<<10)+`"}`)
	wantWarnings(t, answer,
		"install_state must match install|reinstall|update, and was dropped",
		"sent_at_client is not valid: expected an ISO 8601 time such as 2027-01-15T08:00:00Z, and was dropped",
		"utc_offset_min must be from -840 to 840, and was dropped",
		"screen_width has the wrong type: expected a string, got number, and was dropped",
		"metadata is over 32 KiB or nested more than 100 deep, and was dropped",
		unknown("os_verison", "os_version"))
	claim := "app-installs/" + answer.Field("install_id") + "/claim"
	wantWarnings(t, acme.SDK.Post(claim, `{"claim_source":"late_referrer","install_referrer":"a=b","attempt":2}`))
	wantWarnings(t, acme.SDK.Post(claim, `{"attempt":0}`), "attempt must be from 1 to 1000, and was dropped")
}

// It has every field that flutter_dectog and flutter_adto can send.
const wholeInstall = `{"app_platform":"flutter","app_version":"1.2.3","app_build_number":"7","os":"android",
	"os_version":"15","language":"de_DE","timezone":"2:00:00.000000","utc_offset_min":120,"install_referrer":"utm_source=a",
	"metadata":{"build_signature":"AB"},"device_id":"7c1e55a09b3d42f6","device_model":"Pixel 8","device_manufacturer":"Google",
	"device_kind":"phone","cpu_type":"arm64-v8a","os_build":"AP4A","screen_width":"1080","screen_height":"2400",
	"screen_density":"2.625","connectivity_type":"wifi","carrier_mcc":"262","carrier_mnc":"01","text_size":17,"dark_mode":true,
	"high_contrast":false,"reduce_motion":false,"package_name":"com.orchard.app","is_physical_device":true,
	"installer_package":"com.android.vending","install_time":1760000020000,"update_time":1760000020000,"referrer_click_ts":0,
	"install_begin_ts":0,"web_user_agent":"Mozilla/5.0","meta_referrer":"{}","meta_referrer_ts":1760000000000,
	"meta_referrer_is_ct":true,"clipboard_url":"https://a.example/b","install_attempt_id":"8b1e2b0a-7c1d-4f3e-9a2b-1c2d3e4f5a6b",
	"recovered_from":"a","attempt":2,"previous_error":"http_401:stale_timestamp","created_at_client":"2026-10-12T09:00:00.000123Z",
	"sent_at_client":"2026-10-12T09:00:04.000Z","referrer_status":"ok","referrer_attempts":1,"referrer_wait_ms":42,
	"referrer_click_server_ts":0,"install_begin_server_ts":0,"install_version":"1.2.3","google_play_instant":false,
	"referrer_store":"google_play","install_state":"install","first_install_ts":1760000020000,"asa_token":null,
	"ad_id":"00000000-0000-0000-0000-000000000000","ad_tracking_limited":true}`

func TestTheFlutterSDKsAreNotWarned(t *testing.T) {
	_, acme := nodetest.Acme(t)
	wantWarnings(t, acme.SDK.Post("app-installs", wholeInstall))
}
