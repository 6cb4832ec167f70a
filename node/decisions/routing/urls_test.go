package routing

import (
	"net/url"
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/links"
)

func TestADestinationKeepsItsMeaning(t *testing.T) {
	for saved, want := range map[storage.Text]string{
		"https://shop.example/p?gift&b=2&a=1&a=3#top":  "",
		"https://shop.example/a%2Fb/../c?q=a+b%2b%20&": "",
		"https://shop.example?x={id}|50%;y=[1]":        "",
		"https://shop.example/#/route?x=1":             "",
		"http://user:pw@[2001:db8::1]:8080/?":          "",
		"HTTPS://Bücher.example:8443/여름 ?q=é#ü":        "https://xn--bcher-kva.example:8443/%EC%97%AC%EB%A6%84%20?q=%C3%A9#%C3%BC",
		"https://shop.example/100%/%41":                "https://shop.example/100%25/%41",
	} {
		if want == "" {
			want = string(saved)
		}
		if got := prepare(fallback(saved)).Route(tap(windows, "x=1")).Location; got != want {
			t.Errorf("%s became %s", saved, got)
		}
	}
}

func TestAdditions(t *testing.T) {
	handoff := func(_ *links.Link, a *links.App) { a.MMPHandoff, a.MMPPartnerID = true, "tap" }
	for want, c := range map[string]struct {
		link *Link
		tap  *Tap
	}{
		"https://s.example/p?id=7&utm_campaign=fall%20sale#reviews": {prepare(fallSale, fallback("https://s.example/p?id=7#reviews")), tap(windows, "utm_campaign=x&y=1")},
		"https://s.example/?utm_campaign=own&dtg_click=CLICK":       {prepare(fallSale, appending, fallback("https://s.example/?utm_campaign=own")), tap(windows, "")},
		"https://s.example/?id=7&a=1&a=%2B&utm_campaign=x&bare": {
			prepare(fallSale, forwarding, fallback("https://s.example/?id=7")),
			tap(windows, "id=8&a=1&a=%2B&utm_campaign=x&bare&dec_label=l&dtg_click=z&_ref=r"),
		},
		"https://x.onelink.me/a?clickid=CLICK&pid=tap": {prepare(handoff, appending, redirect("https://x.onelink.me/a")), tap(iPhone, "")},
		"https://app.adjust.com/a":                     {prepare(appending, redirect("https://app.adjust.com/a")), tap(iPhone, "")},
		play:                                           {prepare(fallSale, forwarding, redirect(play)), tap(iPhone, "a=1")},
		play + "&hl=de&referrer=utm_source%3Dflyer%26utm_medium%3Dqr%26dtg_click%3DCLICK%26dtg_l%3Dorchard%2Fpears" + adToTags: {
			prepare(redirect(play + "&referrer=utm_source%3Dflyer%26dtg_click%3Dold%26utm_medium%3Dqr&hl=de")), tap(firefox, ""),
		},
	} {
		if got := c.link.Route(c.tap).Location; got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestALinkIsNoOpenRedirect(t *testing.T) {
	link := prepare(target("https://bücher.example/"), fallback("https://shop.example/"))
	for asked, honoured := range map[string]bool{
		"https://shop.example/sale": true, "https://xn--bcher-kva.example/x": true, "https://a.partner.example/": true,
		"https://apps.apple.com/app/id2": true, "https://galaxy.store/x": true,
		"https://other.example/": false, "https://shop.example.other.example/": false, "https://myshop.example/": false,
		"https://shop.example@other.example/": false, `https://other.example\@shop.example/`: false,
		"https://other.example#@shop.example": false,
		"//shop.example/x":                    false, "https:shop.example": false, "javascript://shop.example/%0a1": false,
		"https://shop.example/\r\nA: b":         false,
		"https://other.example／.apps.apple.com": false, "https://other.example;.partner.example": false,
		"https://notpartner.example/": false, "https://shop.example/" + strings.Repeat("x", 2048): false,
	} {
		for _, key := range []string{"dec_redirect", "dec_redirect_windows", "dec_fallback"} {
			want := "https://shop.example/"
			if honoured {
				want = asked
			}
			if got := link.Route(tap(windows, key+"="+url.QueryEscape(asked))).Location; got != want {
				t.Errorf("%s=%s led to %s", key, asked, got)
			}
		}
	}
}

func readURL(t *testing.T, target string) (Address, Query) {
	t.Helper()
	u, err := url.ParseRequestURI(target)
	if err != nil {
		t.Fatal(err)
	}
	return ReadURL("orchard", false, u)
}

func TestAddresses(t *testing.T) {
	pears := Address{Form: HostForm, Username: "orchard", Slug: "pears"}
	under := func(path string) Address { return Address{HostForm, "orchard", "pears", "", path, true} }
	for target, want := range map[string]Address{
		"/pears": pears, "/pears/": pears, "/pears).": pears, "/pears/,": pears, "/pears”\u200b%20🍐": pears, "/pears를": pears,
		"/pearsé": {Form: HostForm, Username: "orchard"}, "/favicon.ico": {Form: HostForm, Username: "orchard"},
		"/여름": {Form: HostForm, Username: "orchard"}, "/pears%FF": {Form: HostForm, Username: "orchard"},
		"/tom&jerry":      {Form: HostForm, Username: "orchard"},
		"/":               {Form: HostRoot, Username: "orchard"},
		"/r/":             {Form: HostForm, Username: "orchard", Slug: "r"},
		"/pears/qr.svg":   {Form: HostForm, Username: "orchard", Slug: "pears", Image: "svg"},
		"/R/Farm/Figs/":   {Form: PathForm, Username: "farm", Slug: "Figs"},
		"/?user=farm/fig": {Form: QueryForm, Username: "farm", Slug: "fig"},

		"/pears/more/": under("more/"), "/pears/a%2Fb%3Fc": under("a%2Fb%3Fc"), "/pears//other.example": under("other.example"),
		"/pears/black&white=1": under("black&white=1"), "/pears/a&utm_source=x": under("a"), `/pears/a\b`: under("a%5Cb"),
		"/pears/梨":              {HostForm, "orchard", "pears", "", "%E6%A2%A8", false},
		"/r/farm/figs/more":     {PathForm, "farm", "figs", "", "more", true},
		"/?user=farm/fig/a%20b": {QueryForm, "farm", "fig", "", "a%20b", true},
		"/pears/../a":           {}, "/pears/a/%2e%2E/b": {}, "/pears/..%2Fa": {}, "/pears/%252e%252e/a": {}, `/pears/..\a`: {},
		"/pears/..;/a": {}, "/pears/a%0Ab": {}, "/pears.html/a": {}, "/pears/" + strings.Repeat("a", 2049): {},
	} {
		if got, _ := readURL(t, target); got != want {
			t.Errorf("%q names %+v, want %+v", target, got, want)
		}
	}
}
