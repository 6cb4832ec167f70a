package routing

import (
	"net/url"
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/links"
)

func TestWhatAnOwnerMayType(t *testing.T) {
	for _, bare := range []string{
		"shop.example", "shop.example/sale?a=b:c", "www.shop.example:8080/x", "Bücher.example/@me", "192.0.2.1:81", "shop.example#top",
	} {
		for _, typed := range []string{bare, "//" + bare, "http://https://" + bare} {
			if got := CompleteURL(typed); got != "https://"+bare {
				t.Errorf("%s became %s", typed, got)
			}
		}
	}
	for _, typed := range []string{
		"mailto:hi@example.com", "tel:+15550100", "sms:12345", "market://details?id=a.b", "itms-apps://itunes.apple.com/app/id1",
		"orch://", "com.orchard.app:/cart", "geo:0,0?q=a b", "http://localhost:3000",
	} {
		if err := CheckDestination(CompleteURL(typed)); err != nil || CompleteURL(typed) != typed {
			t.Errorf("%s became %s: %v", typed, CompleteURL(typed), err)
		}
	}
	for reason, typed := range map[string][]string{
		"not allowed": {
			"javascript:alert(1)", "JaVaScRiPt://a.example/%0a1", "data:text/html,a", "file:///etc/passwd", "vbscript:a",
			"intent://a#Intent;end", "blob:https://a.example/1", "feed:javascript:1", "view-source:https://a.example",
		},
		"such as https://": {
			"sale", "/sale", "index.html", "1.5", "two words.example", "localhost:3000", "htps://a.example", "https:/a.example",
			"https//a.example", "https://", `C:\a`, "Note: a", "java\tscript:1", "\x01javascript:1", "javascript%3A1", "tel:1\n2",
		},
		"mailto:":        {"hi@example.com"},
		"an address":     {"mailto:"},
		"Android intent": {"orch://a#Intent;package=evil;end"},
	} {
		for _, text := range typed {
			if err := CheckDestination(CompleteURL(text)); err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("%q: %v", text, err)
			}
		}
	}
}

func TestADestinationOffTheWebGetsNothingOfOurs(t *testing.T) {
	for _, saved := range []storage.Text{"mailto:hi@example.com?subject=a%20b", "tel:+15550100", "sms:+15550100?body=JOIN", "orch://cart#top"} {
		link := prepare(schemes, fallSale, appending, forwarding, redirect(saved), target(saved))
		for _, agent := range []string{iPhone, chrome, instagram, windows} {
			visit := tap(agent, "a=1")
			visit.Path = "more"
			if d := link.Route(visit); d.Answer != Redirect || d.Location != string(saved) {
				t.Errorf("%s led %s to %s %s", saved, agent, d.Answer, d.Location)
			}
		}
		asked := link.Route(tap(windows, "dec_redirect="+url.QueryEscape("market://details?id=a.b")+"&dec_fallback=tel:1"))
		if asked.Location != string(saved) {
			t.Errorf("a parameter led to %s", asked.Location)
		}
	}
	const market = "market://details?id=com.orchard.app"
	if got := prepare(redirect(market)).Route(tap(firefox, "")).Location; got != market+"&"+referrer {
		t.Errorf("the store is %s", got)
	}
	if got := prepare(schemes, redirect(market)).Route(tap(chrome, "")).Location; !strings.HasSuffix(got, escapeValue(taggedPlay)+";end") {
		t.Errorf("the intent is %s", got)
	}
}

func TestADeepLinkReachesTheAppWhole(t *testing.T) {
	const tags = "dtg_click=CLICK&dtg_l=orchard/pears&adto_click=CLICK&adto_l=orchard/pears"
	link := prepare(schemes, interstitial)
	for route, want := range map[string]string{
		"event/7?at=10:30":                "event/7?at=10:30&" + tags,
		"doc/7#intro":                     "doc/7?" + tags + "#intro",
		"doc/7#a?b#c":                     "doc/7?" + tags + "#a?b%23c",
		"open?url=https://shop.example/p": "open?url=https://shop.example/p&" + tags,
		"list;page=2/é 5%":                "list;page=2/%C3%A9%205%25?" + tags,
		"10:30@a":                         "10%3A30%40a?" + tags,
	} {
		visit := tap(chrome, "dec_deeplink="+url.QueryEscape(route))
		d := link.Route(visit)
		intent := "intent://" + strings.ReplaceAll(want, ";", "%3B") + "#Intent;scheme=orch;"
		if stored := link.Click(visit, &d).LinkParams.DeepLink; stored != route || d.AppURL != "orch://"+want || !strings.HasPrefix(d.Intent, intent) {
			t.Errorf("%s is stored as %s, and opens %s and %s", route, stored, d.AppURL, d.Intent)
		}
	}
	for _, route := range []string{"https://a.example/", "/ /evil://a", "orch://javascript:1", "tel:1", "a\nb"} {
		if got := deepLink(route, link.App); got != "" {
			t.Errorf("%q opens %s", route, got)
		}
	}
	if got := FirebaseRoute("https://shop.example/a:b/c;d?at=10:30#top"); got != "a%3Ab/c;d?at=10:30#top" {
		t.Errorf("Firebase's route is %s", got)
	}
}

func TestTheAppStoreIsToldTheCampaign(t *testing.T) {
	named := func(l *links.Link, _ *links.App) { l.Campaign = "spring" }
	for want, c := range map[string]struct {
		link  *Link
		query string
	}{
		apple:                                    {prepare(), ""},
		apple + "?ct=fall%20sale":                {prepare(fallSale), ""},
		apple + "?ct=spring":                     {prepare(fallSale, named), "utm_campaign=x"},
		apple + "?ct=a%26b":                      {prepare(named), "dec_campaign=🍐+a%26b^"},
		apple + "?ct=own&pt=5":                   {prepare(named, redirect(apple+"?ct=own&pt=5")), ""},
		apple + "?pt=5&ct=x#a":                   {prepare(redirect(apple + "?ct=&pt=5#a")), "utm_campaign=x"},
		apple + "?ct=" + strings.Repeat("a", 29): {prepare(), "utm_campaign=" + strings.Repeat("a", 29) + "+b"},

		"itms-apps://apps.apple.com/app/id1?ct=spring":       {prepare(named, redirect("itms-apps://apps.apple.com/app/id1")), ""},
		"https://testflight.apple.com/join/a":                {prepare(named, redirect("https://testflight.apple.com/join/a")), ""},
		"https://music.apple.com/a?utm_campaign=fall%20sale": {prepare(fallSale, redirect("https://music.apple.com/a")), ""},
	} {
		if got := c.link.Route(tap(iPhone, c.query)).Location; got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestAParameterCannotLeadALinkToItself(t *testing.T) {
	link := prepare(target("https://orchard.links.example/plums"))
	for asked, want := range map[string]string{"/Pears/": "/plums", "/r/orchard/pears": "/plums", "/figs": "/figs"} {
		const host = "https://orchard.links.example"
		if got := link.Route(tap(windows, "dec_redirect="+host+asked)).Location; got != host+want {
			t.Errorf("%s led to %s", asked, got)
		}
	}
}
