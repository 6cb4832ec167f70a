package taps_test

import (
	"context"
	"net/http"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"tapline/testenv/apitest"
	"tapline/testenv/browser"
	"tapline/testenv/nodetest"
)

// spy notes a page's reading of the screen or a setting, and keeps it from leaving.
const spy = `var read = false;
	for (const name of ["screen", "devicePixelRatio", "matchMedia"]) {
		const real = window[name];
		Object.defineProperty(window, name, { get: () => ((read = true), real) });
	}
	window.setTimeout = () => 0;`

func TestPagesReadNoSettingsWithTheFingerprintOff(t *testing.T) {
	t.Parallel()
	chromium, s := browser.Start(t), start(t)
	s.link("store", object{"ios_tap_to_store": true})
	s.link("wait", object{"mobile_interstitial": true})
	tab := chromium.Open(t, browser.Phone(apitest.IPhone))
	tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: spy})
		return err
	}))
	for _, on := range []bool{true, false} {
		s.owner.Put("apps/"+s.app, object{"probabilistic_match": on}).Want(http.StatusOK)
		for _, slug := range []string{"store", "wait"} {
			tab.Visit(s.URL + "/r/orchard/" + slug)
			if got := tab.Eval(`String(read)`); got != strconv.FormatBool(on) {
				t.Errorf("with probabilistic_match %t, /%s read the device: %s", on, slug, got)
			}
		}
	}
}

func TestAButtonCountsThroughAProxy(t *testing.T) {
	t.Parallel()
	s := start(t, "TRUSTED_PROXIES=")
	s.shop("menu")
	phone := s.phone.With("X-Forwarded-For", "203.0.113.7")
	phone.Get("/menu").Want(http.StatusFound)
	s.Settle()
	id := nodetest.Rows[string](s.Node, `SELECT id FROM clicks`)[0]
	phone.Post("/_/collect", object{"c": id, "w": 390}).Want(http.StatusNoContent)
	phone.Post("/_/collect", object{"c": id, "a": "cta_ios"}).Want(http.StatusNoContent)
	s.wantRows(t, `SELECT concat(cta, screen_width, ip_raw, ip_hash) FROM clicks`, "cta_ios")
}
