package routing

import (
	"net/http"
	"strings"

	"tapline/node/decisions/useragent"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

const (
	iPhone    = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1"
	mac       = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605.1.15"
	windows   = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:138.0) Gecko/20100101 Firefox/138.0"
	firefox   = "Mozilla/5.0 (Android 15; Mobile; rv:139.0) Gecko/139.0 Firefox/139.0"
	chrome    = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/137.0.0.0 Mobile Safari/537.36"
	instagram = "Mozilla/5.0 (Linux; Android 14; Pixel 8 Build/AP2A; wv) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0 Mobile Safari/537.36 Instagram 355.1"

	apple          = "https://apps.apple.com/app/id1"
	play           = "https://play.google.com/store/apps/details?id=com.orchard.app"
	adToTags       = "%26adto_click%3DCLICK%26adto_l%3Dorchard%2Fpears"
	decTogReferrer = "referrer=dtg_click%3DCLICK%26dtg_l%3Dorchard%2Fpears"
	referrer       = decTogReferrer + adToTags
	taggedPlay     = play + "&" + referrer

	now = storage.Time(1_800_000_000_000)
)

// setup changes a link of an app that is in both stores.
type setup func(*links.Link, *links.App)

func prepare(changes ...setup) *Link {
	link := links.Link{Seq: 7, Slug: "pears", Kind: links.Permanent}
	app := &links.App{AppSettings: links.AppSettings{Name: "Orchard", IOSStoreURL: apple, AndroidStoreURL: play, AndroidPackage: "com.orchard.app"}}
	for _, change := range changes {
		change(&link, app)
	}
	account := accounts.Account{Username: "orchard", RedirectHosts: []string{"*.partner.example"}}
	return Prepare(account, link, app, "https://orchard.links.example/pears")
}

// tap takes further headers as "Name: value".
func tap(agent, query string, headers ...string) *Tap {
	header := http.Header{"User-Agent": {agent}}
	for _, line := range headers {
		name, value, _ := strings.Cut(line, ": ")
		header.Set(name, value)
	}
	t := ReadTap(http.MethodGet, header, ReadQuery(query), useragent.Parse)
	t.Now, t.ClickID = now, "CLICK"
	return &t
}

func hintless(query string) *Tap {
	return tap(chrome, query, `Sec-CH-UA: "Chromium";v="137"`, "Sec-CH-UA-Mobile: ?1")
}

func schemes(_ *links.Link, a *links.App)      { a.IOSScheme, a.AndroidScheme = "orch", "orch" }
func noStores(_ *links.Link, a *links.App)     { a.IOSStoreURL, a.AndroidStoreURL = "", "" }
func interstitial(_ *links.Link, a *links.App) { a.MobileInterstitial = true }
func tapToStore(_ *links.Link, a *links.App)   { a.IOSTapToStore = true }
func forwarding(l *links.Link, _ *links.App)   { l.ForwardQuery = new(true) }
func appending(l *links.Link, _ *links.App)    { l.AppendClickID = new(true) }
func fallSale(l *links.Link, _ *links.App)     { l.UTMCampaign = "fall sale" }

func target(url storage.Text) setup { return func(l *links.Link, _ *links.App) { l.Target = url } }
func fallback(url storage.Text) setup {
	return func(l *links.Link, _ *links.App) { l.FallbackURL = url }
}
func redirect(url storage.Text) setup {
	return func(l *links.Link, _ *links.App) { l.RedirectURL = url }
}
func rules(r ...links.Rule) setup { return func(l *links.Link, _ *links.App) { l.RoutingRules = r } }
