package branch_test

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"tapline/testenv/apitest"
)

// Its base64 has +, / and padding.
const longData = `{"$deeplink_path":"pears/7","$og_title":"Pears","id":7,"box":{"a":[true]},"text":"~~~~???? é>>>>."}`

func base64Of(data string) string { return base64.StdEncoding.EncodeToString([]byte(data)) }

func androidsQuery(data string) string {
	return "type=0&duration=0&source=android&data=" + url.QueryEscape(base64Of(data))
}

func (a *sharingApp) longBase() string {
	return a.call("open", sharingPixel).Want(http.StatusOK).Field("link")
}

func TestLongLinksOfBothSDKs(t *testing.T) {
	a := startSharing(t)
	base, encoded := a.longBase(), base64Of(longData)
	if !strings.HasSuffix(base, "?") || !strings.Contains(encoded, "+") || !strings.Contains(encoded, "/") || !strings.HasSuffix(encoded, "=") {
		t.Fatalf("the base is %s, and the data %s", base, encoded)
	}
	const android = "tags=a+b&tags=c%2B%2B&alias=x&channel=sms&feature=share&stage=one&type=0&duration=60&source=android&data="
	const ios = "tags=a%20b&tags=c++&channel=sms&feature=share&stage=one&matchDuration=60&source=ios&data="
	for name, link := range map[string]string{
		"Android":                base + android + url.QueryEscape(encoded),
		"line breaks":            base + android + url.QueryEscape(encoded[:76]+"\n"+encoded[76:]+"\n"),
		"no padding":             base + android + url.QueryEscape(strings.TrimRight(encoded, "=")),
		"iOS":                    base + ios + encoded,
		"+ made a space":         base + ios + strings.ReplaceAll(encoded, "+", "%20"),
		"iOS, tracking disabled": strings.TrimSuffix(base, "?") + ios + encoded,
		"iOS's blocking call":    base + "?" + ios + url.QueryEscape(encoded),
		"the same, past 4 KB":    base + "?" + ios + url.QueryEscape(base64Of(longData+strings.Repeat(" ", 4<<10))),
		"passed on":              base + ios + encoded + "&fbclid=1",
	} {
		t.Log(name)
		const properties = `{"+clicked_branch_link":true,"~tags":["a b","c++"],"~channel":"sms","~feature":"share","~stage":"one","~duration":60}`
		opened := a.openOnIPhone(link).has(longData).has(properties)
		a.openOnPixel(opened.keys["~referring_link"].(string)).has(longData).has(properties)
		a.SDK.Post("open", map[string]string{"url": link, "os": "ios"}).Has("deep_link", "pears/7").Has("metadata.id", 7)
		a.browse(apitest.Android, link).LeadsTo("https://play.google.com")
	}
	a.WantRows("slug; click_count", "links", "branch-long-link|36")
	a.WantCount(36, `SELECT count(*) FROM clicks WHERE utm_source = 'sms'`)

	a.openOnIPhone(base + "source=ios&data=" + base64Of("{\"a\":\"\x01\"}")).has(`{"a":"\u0001"}`)
	a.openOnIPhone(base + ios + encoded[:40]).has(`{"+clicked_branch_link":true,"~channel":"sms"}`).lacks("id")
}

func TestALongLinkSurvivesAnInstallOnEveryKindOfHost(t *testing.T) {
	for host, settings := range map[string][]string{
		"path": nil, "orchard.links.example": {"ROOT_DOMAIN=links.example"}, "go.shop.example": nil,
	} {
		t.Run(host, func(t *testing.T) {
			a := startSharing(t, settings...)
			if host == "go.shop.example" {
				a.Exec(`INSERT INTO custom_domains (id, user_id, hostname, status, status_at, dns_records, requested, created_at,
					activated_at) VALUES ('d', ?, ?, 'active', 1, '[]', 1, 1, 1)`, a.ID, host)
			}
			base := a.longBase()
			if host != "path" && !strings.Contains(base, "://"+host+"/") {
				t.Errorf("the base is %s", base)
			}
			site, path, _ := strings.Cut(strings.Replace(base, "://", ":", 1), "/")
			covered := a.browse(apitest.IPhone, strings.Replace(site, ":", "://", 1)+"/.well-known/apple-app-site-association").Body
			if pattern := "/" + path[:strings.LastIndexByte(path, '/')+1] + "*"; !strings.Contains(covered, `"`+pattern+`"`) {
				t.Errorf("%s does not cover %s", covered, base)
			}
			tap := a.browse(apitest.Android, base+"campaign=Autumn&"+androidsQuery(longData)).LeadsTo("https://play.google.com")
			a.installAfter(tap).has(longData).has(`{"+match_guaranteed":true,"~campaign":"Autumn"}`).lacks("link")

			tap = a.browse(apitest.Android, base+androidsQuery(longData))
			a.SDK.Post("app-installs", map[string]string{"os": "android", "device_id": "d2", "install_referrer": tap.Referrer()}).
				Has("deep_link", "pears/7").Has("custom_params", `{"box":{"a":[true]},"id":7,"text":"~~~~???? é\u003e\u003e\u003e\u003e."}`)
		})
	}
}

func TestALongLinksDataReachesTheAppThroughItsScheme(t *testing.T) {
	a := startSharing(t)
	a.Owner.Put("apps/"+a.AppID, `{"android_app_scheme":"orchard"}`).Want(http.StatusOK)
	const chrome = "Mozilla/5.0 (Linux; Android 15; Pixel 8) AppleWebKit/537.36 Chrome/131.0.0.0 Mobile Safari/537.36"
	large := `{"id":7,"text":"` + strings.Repeat("x", 9<<10) + `"}`
	// The first stores no click, and the second is too long for an intent.
	for _, query := range []string{"dtg_nt=1&" + androidsQuery(longData), androidsQuery(large)} {
		intent := a.browse(chrome, a.longBase()+query).LeadsTo("intent://").Header.Get("Location")
		if len(intent) > 3000 {
			t.Errorf("the intent has %d bytes", len(intent))
		}
		route, _, _ := strings.Cut(strings.TrimPrefix(intent, "intent"), "#")
		a.session("open", sharingPixel, "external_intent_uri", "orchard"+route).has(`{"id":7}`)
	}
}

func TestALongLinkIsNoOpenRedirectAndMakesOneRow(t *testing.T) {
	a := startSharing(t)
	base := a.longBase()
	a.browse(apitest.Desktop, base).Want(http.StatusNotFound)
	a.SDK.Post("open", map[string]any{"url": base + androidsQuery(longData), "record": false}).Has("metadata.id", 7)
	a.WantCount(0, `SELECT count(*) FROM links`)

	to := func(url string) string {
		return base + androidsQuery(strings.ReplaceAll(`{"$fallback_url":"URL","$desktop_url":"URL","$ios_url":"URL",
			"$android_url":"URL","$og_image_url":"URL","$og_title":"<b>Pears"}`, "URL", url))
	}
	for _, url := range []string{"https://other.example", "https://shop.example@other.example", "//other.example", "tel:1"} {
		a.browse(apitest.Desktop, to(url)).Want(http.StatusOK)
		a.browse(apitest.IPhone, to(url)).LeadsTo("https://apps.apple.com")
		a.browse(apitest.Android, to(url)).LeadsTo("https://play.google.com")
	}
	for _, agent := range []string{apitest.Desktop, apitest.IPhone, apitest.Android} {
		a.browse(agent, to("https://shop.example/p")).LeadsTo("https://shop.example/p")
	}
	card := a.browse("facebookexternalhit/1.1", to("https://other.example")).Body
	if strings.Contains(card, "other.example") || !strings.Contains(card, "&lt;b&gt;Pears") || !strings.Contains(card, "?data=") {
		t.Errorf("the preview is %s", card)
	}
	a.browse(apitest.Android, base+androidsQuery(`{"a":"`+strings.Repeat("x", 30<<10)+`"}`)).LeadsTo("https://play.google.com")
	a.WantCount(0, `SELECT count(*) FROM clicks WHERE length(forwarded_query) > 1000`)
	a.WantCount(1, `SELECT count(*) FROM audit_events WHERE action LIKE 'link.%'`)

	a.Owner.Put("links/branch-long-link", `{"disabled":true}`).Want(http.StatusOK)
	a.browse(apitest.Android, to("")).Want(http.StatusGone)
	a.SDK.Post("open", map[string]string{"url": to("")}).WantError(http.StatusGone, "link_paused")
	a.Owner.Delete("links/branch-long-link").Want(http.StatusOK)
	a.browse(apitest.Android, to("")).Want(http.StatusNotFound)
	a.SDK.Post("open", map[string]string{"url": to("")}).Want(http.StatusNotFound)
}

func TestAnAddressStoresOnlySoMuchOfLongLinks(t *testing.T) {
	a := startSharing(t, "RATE_LIMIT_MB=1") // 16 KB a minute
	link := a.longBase() + "campaign=" + strings.Repeat("%F0%9F%8D%90", 255) + "&" +
		androidsQuery(`{"a":"`+strings.Repeat("x", 8<<10)+`"}`)
	for range 5 {
		a.browse(apitest.Android, link).LeadsTo("https://play.google.com")
	}
	a.WantRows("count(*); count(forwarded_query); sum(length(link_params ->> 'campaign') = 255)", "clicks", "5|2|2")
}

func TestAnErasureReachesWhatLinksSayOfAPerson(t *testing.T) {
	a := startSharing(t)
	const data = `{"inviter":"customer-4711","id":7}`
	a.SDK.Post("events", `{"device_id":"d","events":[{"event_type":"identify","customer_id":"customer-4711"}]}`)
	a.create(`"data":` + data)
	a.browse(apitest.Android, a.longBase()+androidsQuery(data))
	const mentions = `SELECT (SELECT count(*) FROM clicks WHERE forwarded_query LIKE '%4711%') +
		(SELECT count(*) FROM links WHERE metadata LIKE '%4711%')`
	a.WantCount(2, mentions)
	a.Owner.Delete("customers/customer-4711").Want(http.StatusOK)
	a.WantCount(0, mentions)
}
