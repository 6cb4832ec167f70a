package pixel_test

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/browser"
)

// website is a shop's page, and a proxy that gives Tapline the visitor's address.
type website struct {
	shop
	*browser.Tab
	url     string
	reports atomic.Int64 // batches that the script has sent
	outages atomic.Int64 // how many more are answered 503
}

type visit struct {
	host    string // each has its own cookies
	address string
	mode    string
	before  string // runs before the script loads
	device  browser.Device
	script  string // dectog unless it is given
}

func openWebsite(t *testing.T, chromium *browser.Browser, v visit, settings ...string) *website {
	v.script = cmp.Or(v.script, "dectog")
	w, pages, proxy := &website{}, httptest.NewUnstartedServer(nil), httptest.NewUnstartedServer(nil)
	w.url = "http://" + strings.Replace(pages.Listener.Addr().String(), "127.0.0.1", v.host+".localhost", 1)
	w.shop = start(t, w.url, settings...)
	tapline := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: w.Addr})
	proxy.Config.Handler = http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			w.reports.Add(1)
			if w.outages.Add(-1) >= 0 {
				out.Header().Set("Access-Control-Allow-Origin", "*")
				out.WriteHeader(http.StatusServiceUnavailable)
				return
			}
		}
		r.Header.Set("X-Forwarded-For", v.address)
		tapline.ServeHTTP(out, r)
	})
	proxy.Start()
	t.Cleanup(proxy.Close)
	pages.Config.Handler = http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(out, `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
			<script>window.%[5]s = []; %[1]s</script><script src="%s/%[5]s.js" data-site-key="%[3]s" data-consent="%s"></script><h1>Shop</h1>`,
			v.before, proxy.URL, w.key, v.mode, v.script)
	})
	pages.Start()
	t.Cleanup(pages.Close)
	if v.device.UserAgent == "" {
		v.device = browser.Laptop(apitest.Desktop)
	}
	w.Tab = chromium.Open(t, v.device)
	// Not at the node itself, whose shutdown would wait 5 s for Chromium's spare connection.
	w.Visit(proxy.URL + "/r/orchard/pears")
	w.WaitFor(`window.` + v.script + `?.track`)
	return w
}

func (w *website) wantCookies(want string) {
	w.t.Helper()
	if got := w.Eval(`document.cookie.split("; ").map((c) => c.replace(/(click)=.*/, "$1")).sort().join(" ")`); got != want {
		w.t.Fatalf("the cookies are %q, want %q", got, want)
	}
}

func (w *website) awaitEvents(want ...string) {
	w.t.Helper()
	apitest.Eventually(w.t, "the events", func() bool { return len(w.events()) >= len(want) })
	w.wantEvents(want...)
}

// wantSilence first makes a round trip, which any report would have got ahead of.
func (w *website) wantSilence(cookies string) {
	w.t.Helper()
	w.Eval(`(window.back = false, fetch("/").then(() => { back = true; }))`)
	w.WaitFor(`back`)
	if w.wantCookies(cookies); w.reports.Load() != 0 {
		w.t.Fatal("the script has reported")
	}
}

func TestTheScriptInChromium(t *testing.T) {
	t.Parallel()
	chromium := browser.Start(t)
	const (
		signUp   = `dectog.push(["track", "signup", {customer_id: 42}]);`
		signedUp = "web lead signup pears"
		buy      = `dectog.track("purchase", {revenue: "19.99", currency: "EUR", order_id: 7})`
		answered = `performance.getEntriesByType("resource").some((r) => r.name.includes("web-config"))`
	)
	t.Run("an unknown country waits for consent", func(t *testing.T) {
		w := openWebsite(t, chromium, visit{host: "waits", address: "192.0.2.1", mode: "auto", before: signUp})
		w.WaitFor(answered)
		w.wantSilence("")
		w.Eval(`history.replaceState(null, "", "/"), dectog.consent(true)`)
		w.awaitEvents(signedUp)
		w.wantCookies("dtg_click dtg_consent=1")

		for range 2 { // the thank-you page is reloaded
			w.Visit(w.url + "/thanks")
			w.Eval(buy)
			w.WaitFor(`performance.getEntriesByType("resource").filter((r) => r.name.includes("web-events")).length === 2`)
		}
		w.wantEvents(signedUp, "web conversion purchase purchase 19990000 pears")
		w.Eval(`dectog.consent(false)`)
		w.wantCookies("dtg_consent=0")
		w.AwaitCount(1, `SELECT count(*) FROM consents WHERE ads = 0 AND analytics = 0`)
	})
	t.Run("ad networks have an answer of their own", func(t *testing.T) {
		w := openWebsite(t, chromium, visit{host: "ads", address: "192.0.2.1", mode: "auto", before: signUp})
		w.Eval(`dectog.consent(true, {ads: true}), dectog.consent(true)`)
		w.AwaitCount(1, `SELECT count(*) FROM consents WHERE ads = 1 AND analytics = 1`)
		w.Eval(`dectog.consent(true, {ads: false})`)
		w.AwaitCount(1, `SELECT count(*) FROM consents WHERE ads = 0 AND analytics = 1`)
	})
	t.Run("a refusal drops what was queued", func(t *testing.T) {
		w := openWebsite(t, chromium, visit{host: "refuses", address: "192.0.2.1", mode: "granted", before: signUp + `dectog.push(["consent", false]);`})
		w.Eval(buy)
		w.wantSilence("dtg_consent=0")
		w.Eval(`dectog.consent(true), dectog.push(["unknown"], ["track", "purchase"], ["track", "scrolled"])`)
		w.awaitEvents("web custom scrolled pears")
	})
	t.Run("Global Privacy Control overrides granted", func(t *testing.T) {
		w := openWebsite(t, chromium, visit{host: "opts-out", address: "192.0.2.1", mode: "granted", before: `navigator.globalPrivacyControl = true;` + signUp})
		w.wantSilence("")
		w.Eval(`dectog.consent(true)`)
		w.awaitEvents(signedUp)
	})
	t.Run("the United States need no consent", func(t *testing.T) {
		w := openWebsite(t, chromium, visit{host: "free", address: inUS, mode: "auto", before: signUp}, located(t))
		w.awaitEvents(signedUp)
		w.wantCookies("dtg_click")
	})
	t.Run("adto.js has AdTo's names, and carries a visit's source", func(t *testing.T) {
		const link = `adto.link("https://links.example/app?utm_medium=own#x")`
		w := openWebsite(t, chromium, visit{host: "adto", address: "192.0.2.1", mode: "required", script: "adto",
			before: `adto.push(["track", "signup"]); history.replaceState(null, "", location.search.replace("dtg_", "adto_") + "&utm_source=ad&utm_medium=cpc");`})
		w.WaitFor(link + ` === "https://links.example/app?utm_medium=own#x"`)
		w.Eval(`adto.consent(true)`)
		w.awaitEvents(signedUp)
		w.wantCookies("adto_click adto_consent=1 adto_src=utm_source=ad&utm_medium=cpc")
		w.WaitFor(link + ` === "https://links.example/app?utm_medium=own&utm_source=ad#x"`)
		w.Eval(`adto.consent(false)`)
		w.wantCookies("adto_consent=0")
	})
	t.Run("a refusal given to adto.js holds", func(t *testing.T) {
		openWebsite(t, chromium, visit{host: "refused", address: "192.0.2.1", mode: "granted",
			before: `document.cookie = "adto_consent=0; Path=/";` + signUp}).wantSilence("adto_consent=0")
	})
	t.Run("required waits anywhere", func(t *testing.T) {
		openWebsite(t, chromium, visit{host: "strict", address: inUS, mode: "required", before: signUp}, located(t)).wantSilence("")
	})
	t.Run("granted reports at once, and again after an outage", func(t *testing.T) {
		laptop := browser.Laptop(apitest.Desktop)
		laptop.AllowedErrors = []string{"503"}
		w := openWebsite(t, chromium, visit{host: "retries", address: "192.0.2.1", mode: "granted", device: laptop,
			before: `const later = setTimeout; window.setTimeout = (f, _, ...rest) => later(f, 0, ...rest);`})
		w.outages.Store(2)
		w.Eval(buy)
		w.awaitEvents("web conversion purchase purchase 19990000 pears")
	})
	t.Run("the banner stays closed only with consent", func(t *testing.T) {
		const show = `dectog.push(["banner", {link: "https://links.example/app", text: "<b>Orchard</b> is better in the app"}]);`
		w := openWebsite(t, chromium, visit{host: "banner", address: "192.0.2.1", mode: "required", before: show, device: browser.Phone(apitest.Android)})
		w.WaitFor(`document.querySelector("#dectog-banner span")?.textContent.startsWith("<b>")`)
		w.Screenshot("pixel-banner")
		w.Click("#dectog-banner button")
		w.wantCookies("")
		w.Visit(w.url)
		w.Eval(`dectog.consent(true)`)
		w.Click("#dectog-banner button")
		w.Visit(w.url)
		if w.Eval(`document.getElementById("dectog-banner")`) != "null" {
			t.Error("the banner is back")
		}
	})
}
