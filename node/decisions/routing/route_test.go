package routing

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"testing"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

func TestRoutes(t *testing.T) {
	intent := func(route string) string {
		return "intent://" + route + "dtg_click=CLICK&dtg_l=orchard/pears&adto_click=CLICK&adto_l=orchard/pears#Intent;scheme=orch;package=com.orchard.app;S.browser_fallback_url=" + url.QueryEscape(taggedPlay) + ";end"
	}
	expired := func(l *links.Link, _ *links.App) { l.ExpiresAt = now }
	appFallback := func(_ *links.Link, a *links.App) { a.FallbackURL = "https://app.example/" }
	brands := func(_ *links.Link, a *links.App) {
		a.SamsungStoreURL, a.VivoStoreURL = "https://galaxy.store/orch", "https://v.example/#/orch"
	}
	for name, c := range map[string]struct {
		link     *Link
		tap      *Tap
		answer   Answer
		location string
		counts   bool
	}{
		"iPhone":             {prepare(schemes), tap(iPhone, ""), Redirect, apple, true},
		"Firefox on Android": {prepare(schemes), tap(firefox, ""), Redirect, taggedPlay, true},
		"Chrome, no scheme":  {prepare(), tap(chrome, ""), Redirect, taggedPlay, true},
		"intent":             {prepare(schemes), tap(chrome, ""), Redirect, intent("orchard/pears?"), true},
		"intent to a screen": {prepare(schemes), tap(chrome, "dec_deeplink=ORCH://shop/é?size=m%26dtg_l=x"), Redirect,
			intent("shop/%C3%A9?size=m&"), true},
		"intent breakout": {prepare(schemes), tap(chrome, "dec_deeplink=a%23Intent;package=x"), Redirect,
			intent("orchard/pears?"), true},
		"Samsung's store": {prepare(brands), tap(chrome, "", `Sec-CH-UA-Model: "SM-S918B"`), Redirect,
			"https://galaxy.store/orch?" + referrer, true},
		"vivo's store": {prepare(brands), tap(chrome, "", `Sec-CH-UA-Model: "V2254"`), Redirect,
			"https://v.example/?" + referrer + "#/orch", true},
		"brand with no URL": {prepare(brands), tap(chrome, "", `Sec-CH-UA-Model: "Redmi 9"`), Redirect, taggedPlay, true},

		"no hints yet": {prepare(), hintless(""), Redirect, taggedPlay, false},
		"an empty hint": {prepare(), tap(chrome, "", "Sec-CH-UA: x", "Sec-CH-UA-Mobile: ?1", `Sec-CH-UA-Model: ""`),
			Redirect, taggedPlay, true},
		"hints before a page": {prepare(interstitial), hintless("a=1"), AskForHints, "?a=1&_ch=1", false},
		"hints refused":       {prepare(interstitial), hintless("_ch=1"), Interstitial, taggedPlay, true},
		"Instagram":           {prepare(schemes), tap(instagram, ""), Interstitial, taggedPlay, true},
		"Instagram on iOS":    {prepare(schemes, interstitial), tap(iOSWebView+" Instagram 355.1", ""), TryApp, apple, true},
		"any app on iOS":      {prepare(schemes), tap(iOSWebView, ""), TryApp, apple, true},
		"no scheme to try":    {prepare(), tap(iOSWebView+" Instagram 355.1", ""), Redirect, apple, true},
		"tap to store":        {prepare(tapToStore, interstitial), tap(iPhone, ""), TapToStore, apple, true},
		"tap to no store":     {prepare(tapToStore, redirect("https://a.example")), tap(iPhone, ""), Redirect, "https://a.example", true},
		"the link's switch":   {prepare(interstitial, func(l *links.Link, _ *links.App) { l.MobileInterstitial = new(false) }), tap(iPhone, ""), Redirect, apple, true},

		"Mac or iPad":             {prepare(), tap(mac, "a", "X-Dectog-No-Track: 1"), TouchCheck, "?a&_ipad=0&dtg_nt=1", false},
		"iPad":                    {prepare(), tap(mac, "_ipad=1"), Redirect, apple, true},
		"Mac":                     {prepare(), tap(mac, "_ipad=0"), QRPage, "", true},
		"Mac, no iOS app":         {prepare(noStores), tap(mac, ""), QRPage, "", true},
		"desktop and target":      {prepare(appFallback, target("https://t.example/")), tap(windows, "_ipad=1"), Redirect, "https://t.example/", true},
		"QR page":                 {prepare(desktopQR, appFallback, target("https://t.example/")), tap(windows, ""), QRPage, "https://t.example/", true},
		"QR page over a fallback": {prepare(desktopQR, fallback("https://f.example/")), tap(windows, ""), QRPage, "https://f.example/", true},
		"a rule over the QR page": {prepare(desktopQR, rules(links.Rule{Platforms: []string{"desktop"}, FallbackURL: "https://r.example/"})),
			tap("curl/8.5.0", ""), Redirect, "https://r.example/", false},
		"a request over the QR page": {prepare(desktopQR), tap(windows, "dec_fallback=https://a.partner.example"), Redirect,
			"https://a.partner.example", true},
		"no QR page on a phone": {prepare(desktopQR, noStores, target("https://t.example/")), tap(iPhone, ""), Redirect, "https://t.example/", true},
		"a rule's target": {prepare(appFallback, target("https://t.example/"), rules(links.Rule{Percent: new(100), Target: "https://r.example/"})),
			tap(windows, ""), Redirect, "https://r.example/", true},
		"phone, fallback and website": {prepare(noStores, appFallback, fallback("https://f.example/")), tap(firefox, ""), Redirect,
			"https://f.example/", true},
		"desktop fallback": {prepare(appFallback, fallback("https://f.example/")), tap(windows, ""), Redirect,
			"https://f.example/", true},
		"app fallback, target": {prepare(noStores, appFallback, target("https://t.example/")), tap(iPhone, ""), Redirect,
			"https://t.example/", true},
		"phone and target": {prepare(noStores, target("https://t.example/"), fallback("https://f.example/")),
			tap(iPhone, ""), Redirect, "https://t.example/", true},
		"phone, no destination": {prepare(noStores, fallback("https://f.example/")), tap(iPhone, ""), Redirect,
			"https://f.example/", true},
		"the platform's request": {prepare(),
			tap(windows, "dec_redirect=https://a.partner.example&dec_redirect_windows=https://w.partner.example"), Redirect,
			"https://w.partner.example", true},

		"paused and expired": {prepare(expired, func(l *links.Link, _ *links.App) { l.DisabledAt = 1 }), tap(iPhone, ""), Paused, "", false},
		"expired":            {prepare(expired), tap("Twitterbot/1.0", ""), Expired, "", false},
		"expired URL":        {prepare(expired, func(l *links.Link, _ *links.App) { l.ExpiredURL = "https://e.example/ü" }), tap(iPhone, ""), Redirect, "https://e.example/%C3%BC", false},
		"bot":                {prepare(appFallback), tap("WhatsApp/2.24.6.77 A", ""), Preview, "", false},
		"curl":               {prepare(appFallback), tap("curl/8.5.0", ""), Redirect, "https://app.example/", false},
		"prerender":          {prepare(), tap(chrome, "", "Sec-Purpose: prefetch;prerender"), TooEarly, "", false},
		"no track":           {prepare(), tap(iPhone, "dtg_nt=1"), Redirect, apple, false},
	} {
		if d := c.link.Route(c.tap); d.Answer != c.answer || d.Location != c.location || d.Counts != c.counts {
			t.Errorf("%s:\n got %s %s %v\nwant %s %s %v", name, d.Answer, d.Location, d.Counts, c.answer, c.location, c.counts)
		}
	}
}

func TestTheFirstMatchingRuleReplacesOnlyWhatItSets(t *testing.T) {
	link := prepare(schemes, tapToStore, fallback("https://f.example"), rules(
		links.Rule{StartsAt: now + 1, FallbackURL: "https://soon.example"},
		links.Rule{EndsAt: now, FallbackURL: "https://over.example"},
		links.Rule{Name: "Swiss", Countries: []string{"CH"}, Languages: []string{"de"}, FallbackURL: "https://ch.example"},
		links.Rule{Languages: []string{"de"}, IOSDeepLinkPath: "angebot"},
	))
	swiss, german, phone := tap(windows, "", "Accept-Language: de-CH"), tap(windows, "", "Accept-Language: DE,en"),
		tap(iPhone, "", "Accept-Language: de")
	swiss.Network.Country = "CH"
	for want, visitor := range map[string]*Tap{
		"https://ch.example|Swiss|": swiss, "https://f.example|rule 4|": german,
		"https://f.example||":     tap(windows, "", "Accept-Language: en,de"),
		apple + "|rule 4|angebot": phone,
	} {
		d := link.Route(visitor)
		if click := link.Click(visitor, &d); fmt.Sprint(d.Location, "|", click.RoutingRule, "|", click.LinkParams.DeepLink) != want {
			t.Errorf("%s, %+v; want %s", d.Location, click, want)
		}
	}
	_, why := link.Explain(german)
	if want := []string{
		"The visitor uses Firefox on Windows.", `The rule "rule 1" does not apply: it has not started.`,
		`The rule "rule 2" does not apply: it has ended.`,
		`The rule "Swiss" does not apply: it is for other countries.`, `The rule "rule 4" applies.`,
		"No store applies, so the visitor is sent to the web.", "The link leads to the Computer URL.", "The tap counts as a click.",
	}; !slices.Equal(why, want) {
		t.Errorf("explained as %q", why)
	}
}

func TestSharesStack(t *testing.T) {
	link := prepare(fallback("https://rest.example"), rules(
		links.Rule{Percent: new(20), FallbackURL: "https://a.example"}, links.Rule{Percent: new(50), FallbackURL: "https://b.example"}))
	visitor, got := tap(windows, ""), map[string]int{}
	for i := range 10_000 {
		hash := sha256.Sum256(fmt.Append(nil, i))
		visitor.Network.IPHash = hash[:]
		got[link.Route(visitor).Location]++
	}
	for location, want := range map[string]int{"https://a.example": 2000, "https://b.example": 5000, "https://rest.example": 3000} {
		if got[location] < want-200 || got[location] > want+200 {
			t.Errorf("%s got %d visitors, want about %d", location, got[location], want)
		}
	}
}

func TestAClicksParameters(t *testing.T) {
	link := prepare(schemes, forwarding, func(l *links.Link, _ *links.App) {
		l.Label, l.Campaign, l.UTMSource, l.UTMMedium = "own", "spring", "flyer", "print"
	})
	visitor := tap(iPhone, "dec_label=+mine+&dec_campaign=a%00b&dec_deeplink=other://x&dec_referrer=c1&utm_source=%FF;5%&gift&a=1&a=2&user=Orchard/pears")
	d := link.Route(visitor)
	click := link.Click(visitor, &d)
	if want := (clicks.LinkParams{Label: "mine", Campaign: "spring", Referrer: "c1"}); click.LinkParams != want {
		t.Errorf("link params: %+v", click.LinkParams)
	}
	if want := (links.UTM{UTMSource: "\uFFFD;5%", UTMMedium: "print"}); click.UTM != want {
		t.Errorf("UTM: %+v", click.UTM)
	}
	if click.ForwardedQuery != "{\"a\":\"1\",\"gift\":\"\",\"utm_source\":\"\uFFFD;5%\"}" {
		t.Errorf("forwarded: %s", click.ForwardedQuery)
	}
	if params := LinkParams(visitor.Query.Get, &links.Link{ReferrerCustomerID: "c2"}, nil); params.Referrer != "" {
		t.Errorf("a referral link took the sharer %q", params.Referrer)
	}
}

func BenchmarkRoute(b *testing.B) {
	link, visitor := prepare(), tap(firefox, "")
	b.ReportAllocs()
	for b.Loop() {
		d := link.Route(visitor)
		link.Click(visitor, &d)
	}
}

const iOSWebView = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148"

func desktopQR(l *links.Link, _ *links.App) { l.DesktopQR = new(true) }

func TestALinkIsNeverItsOwnDestination(t *testing.T) {
	website := func(_ *links.Link, a *links.App) { a.FallbackURL = "https://orchard.example" }
	const own, other = "https://orchard.links.example/pears?a=1", "https://orchard.links.example/Pears"
	for saved, want := range map[storage.Text]string{own: "https://orchard.example", other: other} {
		if got := prepare(website, target(saved)).Route(tap(windows, "")).Location; got != want {
			t.Errorf("%s leads to %s", saved, got)
		}
	}
	// On a shared host, only /r/orchard/pears is the link.
	plain := prepare(target("http://localhost:3000/pears"))
	shared := Prepare(plain.Account, plain.Link, plain.App, "http://localhost:8787/r/orchard/pears")
	for query, want := range map[string]string{
		"dec_redirect=http://localhost:3000/pears?a=1":       "http://localhost:3000/pears?a=1",
		"dec_redirect=http://localhost:8787/r/orchard/Pears": "http://localhost:3000/pears",
	} {
		if got := shared.Route(tap(windows, query)).Location; got != want {
			t.Errorf("%s leads to %s", query, got)
		}
	}
}
