package taps_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"tapline/testenv/apitest"
	"tapline/testenv/browser"
)

const (
	macSafari = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605.1.15"
	instagram = "Mozilla/5.0 (Linux; Android 14; Pixel 8 Build/AP2A; wv) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0 Mobile Safari/537.36 Instagram 355.1"
	hostile   = `</title></script><img src=x onerror=alert(1)>"'{{.}}`
)

// departure returns where a tab next tries to go, once trigger has run.
func departure(tab *browser.Tab, prefix string, trigger chromedp.Action[chromedp.Void]) string {
	return browser.Run(tab, chromedp.WaitEvent(page.FrameRequestedNavigation, func(e page.EventFrameRequestedNavigation) bool {
		return strings.HasPrefix(e.URL, prefix)
	}, trigger)).URL
}

// goTo does not wait for a page that may leave before it has loaded.
func goTo(url string) chromedp.Action[chromedp.Void] {
	return chromedp.Evaluate[chromedp.Void]("location.href = " + strconv.Quote(url))
}

func TestPagesInABrowser(t *testing.T) {
	t.Parallel()
	chromium, s := browser.Start(t), start(t)
	s.owner.Put("apps/"+s.app, object{"ios_app_scheme": "orch", "android_app_scheme": "orch"}).Want(http.StatusOK)
	links := s.URL + "/r/orchard/"
	// A 204 leaves the browser on its page, as a store that opens its own app does.
	outside := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/store" {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		_, _ = w.Write([]byte(`<!doctype html><link rel="icon" href="data:,"><a href="` + links + `tablet?utm_source=a%2Bb">link</a>`))
	}))
	defer outside.Close()
	wantClick := func(t *testing.T, slug, condition string) {
		t.Helper()
		apitest.Eventually(t, condition, func() bool {
			return s.Count(`SELECT count(*) FROM clicks WHERE link_slug = ? AND `+condition, slug) == 1
		})
	}

	t.Run("tap to store", func(t *testing.T) {
		s.link("store", object{"ios_tap_to_store": true, "ios_deep_link_path": "shop/9"})
		phone := browser.Phone(apitest.IPhone)
		phone.Dark, phone.Language = true, "de"
		tab := chromium.Open(t, phone)
		tab.Visit(links + "store")
		wantClick(t, "store", "screen_width = 390 AND pixel_ratio = 2 AND max_touch_points = 5 AND dark_mode AND utc_offset_min IS NOT NULL")
		tab.Screenshot("tap-to-store")
		id := tab.Eval(`document.querySelector("main").dataset.click`)
		if got := tab.Eval(`[...document.links].map(a => a.textContent + " " + a.protocol)`); got != "App laden https:,In der App öffnen orch:" {
			t.Errorf("buttons: %s", got)
		}
		// Safari takes a uri-list. Chromium refuses it, so the other tests of the copy see the plain text that follows.
		tab.Eval(`navigator.clipboard.write = async ([item]) => {
			const [text, url] = await Promise.all(["text/plain", "text/uri-list"].map(async (type) => (await item.getType(type)).text()));
			sessionStorage.copied = text == url && url;
		}`)
		if got := departure(tab, "https:", chromedp.Click(chromedp.CSS("#get"))); got != "https://apps.apple.com/app/id123456789" {
			t.Errorf("left for %s", got)
		}
		wantClick(t, "store", "cta = 'cta_ios'")
		tab.WaitFor(`location.protocol != "http:"`)
		tab.Visit(s.URL + "/r/orchard/store?dtg_nt=1")
		if got := tab.Eval("sessionStorage.copied"); got != "https://orchard.links.example/store?dtg_click="+id+"&adto_click="+id {
			t.Errorf("copied %s", got)
		}
	})

	t.Run("interstitial", func(t *testing.T) {
		s.link("wait", object{"mobile_interstitial": true, "redirect_url": outside.URL + "/store?q=(a)"})
		tab := chromium.Open(t, browser.Phone(apitest.IPhone))
		if got := departure(tab, outside.URL, goTo(links+"wait")); got != outside.URL+"/store?q=(a)" {
			t.Errorf("left for %s", got)
		}
		tab.WaitFor(`document.querySelector("#open").checkVisibility()`)
		tab.Screenshot("interstitial")
		wantClick(t, "wait", "screen_height = 844 AND NOT dark_mode")
	})

	t.Run("inside Instagram", func(t *testing.T) {
		s.link("meta", object{"redirect_url": outside.URL + "/site"})
		phone := browser.Phone(instagram)
		phone.AllowedErrors = []string{"intent://"} // there is no app to open
		tab := chromium.Open(t, phone)
		if got := departure(tab, "intent:", goTo(links+"meta")); !strings.HasSuffix(got, url.QueryEscape(outside.URL+"/site")+";end") {
			t.Errorf("left for %s", got)
		}
		tab.WaitFor(`location.pathname == "/site"`)
		wantClick(t, "meta", "device_model = 'pixel 8' AND enriched_at IS NOT NULL")
	})

	t.Run("iPad or Mac", func(t *testing.T) {
		s.link("tablet", object{"desktop_qr": true, "target": "https://shop.example/", "redirect_url": outside.URL + "/site"})
		iPad := chromium.Open(t, browser.Phone(macSafari))
		iPad.Visit(outside.URL)
		iPad.Click("a")
		iPad.WaitFor(`location.pathname == "/site"`)
		wantClick(t, "tablet", "device_type = 'ios' AND os_major = 18 AND utm_source = 'a+b' AND referrer = '"+outside.URL+"'")

		mac := chromium.Open(t, browser.Laptop(macSafari))
		mac.Visit(outside.URL)
		mac.Click("a")
		mac.WaitFor(`document.querySelector(".code svg")?.clientWidth == 220`)
		mac.Screenshot("qr")
		mac.Click("[data-button=cta_android]")
		wantClick(t, "tablet", "device_type = 'desktop' AND cta = 'cta_android'")
		wantClick(t, "tablet", "device_type = 'desktop'")
	})

	t.Run("notices", func(t *testing.T) {
		phone := browser.Phone(apitest.IPhone)
		phone.Language, phone.AllowedErrors = "es", []string{"status of 404", "status of 410"}
		tab := chromium.Open(t, phone)
		s.link("paused", object{"disabled": true, "disabled_reason": "private"})
		s.link("expired", object{"expires_at": "2020-01-01T00:00:00Z"})
		for slug, want := range map[string]string{"missing": "Enlace no encontrado", "paused": "Este enlace está en pausa", "expired": "Este enlace ha caducado"} {
			tab.Visit(links + slug)
			tab.Screenshot(slug)
			if got := tab.Eval(`[document.querySelector("h1").textContent, document.body.innerText.includes("private")]`); got != want+",false" {
				t.Errorf("%s: %s", slug, got)
			}
		}
	})

	t.Run("hostile text stays text", func(t *testing.T) {
		s.owner.Put("apps/"+s.app, object{"name": hostile, "og_description": hostile}).Want(http.StatusOK)
		s.link("odd", object{"desktop_qr": true, "ios_tap_to_store": true, "og_title": hostile, "target": "https://shop.example/" + hostile, "og_image_url": "https://shop.example/" + hostile})
		for name, agent := range map[string]string{"store": apitest.IPhone, "qr": apitest.Desktop, "preview": "Twitterbot/1.0"} {
			phone := browser.Phone(agent)
			phone.Dark, phone.Language = name == "qr", "fr"
			tab := chromium.Open(t, phone)
			tab.Visit(links + "odd?dec_deeplink=" + url.QueryEscape(`"><img/src=x>`))
			tab.Screenshot("hostile-" + name)
			if got := tab.Eval(`[document.querySelector("h1").textContent, document.images.length, document.documentElement.scrollWidth]`); got != hostile+",0,390" {
				t.Errorf("%s: %s", name, got)
			}
		}
	})
}
