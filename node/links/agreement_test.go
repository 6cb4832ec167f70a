package links_test

import (
	"cmp"
	"fmt"
	"html"
	"math/rand/v2"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"tapline/node/frame/auth"
	"tapline/storage/clicks"
	"tapline/testenv"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
	"tapline/testenv/sdktest"
)

// The User-Agents are not the dashboard's own, so that what it says is held against other devices of each kind.
var people = []person{
	{device: "iphone", platform: "ios", agent: iOSWebKit + "Version/17.5 Mobile/15E148 Safari/604.1"},
	{device: "iphone", browser: "instagram", platform: "ios", agent: iOSWebKit + "Mobile/21F90 Instagram 339.0.3.12.91"},
	{device: "android", platform: "android", agent: androidWebKit + "Chrome/126.0.0.0 Mobile Safari/537.36"},
	{device: "android", browser: "facebook", platform: "android", agent: androidWebKit + "Chrome/126.0 [FB_IAB/FB4A;FBAV/470.0;]"},
	{device: "windows", platform: "desktop", agent: "Mozilla/5.0 (Windows NT 10.0; rv:128.0) Gecko/20100101 Firefox/128.0"},
}

const (
	iOSWebKit     = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
	androidWebKit = "Mozilla/5.0 (Linux; Android 14; Pixel 7) AppleWebKit/537.36 (KHTML, like Gecko) "
)

// evenIsGerman locates an address by its last byte.
type evenIsGerman struct{}

func (evenIsGerman) Locate(address netip.Addr, into *clicks.Network) {
	if into.Country = "US"; address.As16()[15]%2 == 0 {
		into.Country = "DE"
	}
}

// trial is an arrangement that has been saved.
type trial struct {
	*sdktest.World
	arrangement
	owner *pagetest.Client
	slug  string
}

func TestEveryAccountOfWhereALinkLeadsAgrees(t *testing.T) {
	testenv.SlowLogic(t, "opens 40 random links in every way")
	t.Parallel()
	n := sdktest.StartNode(t)
	n.Visitors.Locator = evenIsGerman{}
	w := sdktest.NewWorld(t, n)
	owner := pagetest.Enter(t, n, auth.Recipient{Username: w.Username})
	for seed := range uint64(40) {
		d := dice{rand.New(rand.NewPCG(seed, 0))}
		saved := trial{w, d.arrangement(n.Now()), owner, fmt.Sprint("seed-", seed)}
		previewed := saved.create()
		for i, p := range people {
			p.address, p.language = fmt.Sprintf("198.18.%d.%d", seed, 10*i+d.IntN(10)), pick(d, "fr", "en")
			var network clicks.Network
			evenIsGerman{}.Locate(netip.MustParseAddr(p.address), &network)
			p.country = string(network.Country)
			saved.open(p, previewed)
		}
		if t.Failed() {
			t.Fatalf("seed %d: %+v", seed, saved.arrangement)
		}
	}
}

// create makes the link in the form, and returns what that showed before it was sent.
func (s *trial) create() (previewed pagetest.Page) {
	typed := []string{"slug", s.slug, "metadata", `{"from":"link"}`}
	typed = append(typed, "app_id", s.Owner.Post("apps", s.app).Want(http.StatusCreated).Field("id"))
	if s.template != nil {
		s.template["name"] = s.slug
		typed = append(typed, "template_id", s.Owner.Post("link-templates", s.template).Want(http.StatusCreated).Field("id"))
	}
	for key, value := range s.link {
		typed = append(typed, key, fmt.Sprint(value))
	}
	form := "/dashboard/" + s.Username + "/new-link"
	previewed = s.owner.Post(form+"/destinations", typed...).Says(http.StatusOK)
	s.owner.Post(form, typed...).Want(http.StatusSeeOther)
	s.Owner.Put("links/"+s.slug, values{"routing_rules": s.rules}).Want(http.StatusOK)
	return previewed
}

func (s *trial) open(p person, previewed pagetest.Page) {
	device := s.Visitor().With("X-Forwarded-For", p.address).With("Accept-Language", p.language)
	tapped := device.With("User-Agent", p.agent).Get("/r/" + s.Username + "/" + s.slug)
	s.Settle()
	click := s.Click(nodetest.Rows[string](s.Node, `SELECT id FROM clicks WHERE ip_raw = ?`, p.address)[0])
	rule := s.wantFirstRule(p, string(click.RoutingRule))
	wantAsTapped := func(source string, page pagetest.Page, element string) {
		attribute := func(name string) string {
			return strings.ReplaceAll(page.Find(element+`[^>]*\sdata-`+name+`="([^"]*)"`), "CLICK_ID", click.ID)
		}
		answer, location := attribute("answer"), attribute("location")
		body := html.UnescapeString(tapped.Body)
		agrees := strings.Contains(body, `data-page="`+answer+`"`) && strings.Contains(body, location)
		if answer == "redirect" {
			agrees = tapped.Header.Get("Location") == location
		}
		if !agrees {
			s.T.Errorf("%+v: %s says %s to %s, and a tap gets %s%s", p, source, answer, location, tapped.Header.Get("Location"), body)
		}
		want, _, _ := strings.Cut(s.destination(rule, p.platform), "#")
		if to := attribute("to"); (answer == "qr") != (want == "") || !strings.HasPrefix(to, want) {
			s.T.Errorf("%+v: %s says %s to %s, want %q", p, source, answer, to, want)
		}
	}

	page := "/dashboard/" + s.Username + "/links/" + s.slug
	as := url.Values{"device": {p.device}, "browser": {p.browser}, "language": {p.language}, "person": {p.address}}
	wantAsTapped("the trial", s.owner.Get(page+"/try?"+as.Encode()), `id="outcome"`)
	if row := `<li data-device="` + p.device + `"`; p.browser == "" {
		if rule == nil {
			wantAsTapped("the new link's form", previewed, row)
		}
		settings := s.owner.Get(page + "/settings")
		if settings.Find(row+`[^>]*\sdata-rule="([^"]*)"`) == string(click.RoutingRule) {
			wantAsTapped("the saved link's form", settings, row)
		}
	}
	if p.platform == "desktop" {
		return
	}

	orNull := func(key string) string { return cmp.Or(s.field(rule, key), "null") }
	path, metadata := p.platform+"_deep_link_path", `{"from":"link"}`
	if rule["metadata"] != nil {
		metadata = `{"from":"` + text(rule, "name") + `"}`
	}
	const sdk = "DectogSDK/1.0.0 (%s)"
	device.With("User-Agent", fmt.Sprintf(sdk, p.platform)).Get("/api/v1/resolve/"+s.Username+"/"+s.slug).
		Has("target", orNull("target")).Has(path, orNull(path)).Has("metadata", metadata)
	app := s.SDK.With("X-Forwarded-For", p.address)
	launch := values{"os": p.platform, "language": p.language, "device_id": p.address, "clipboard_url": s.Copied(click.Tap)}
	app.Post("app-installs", launch).Has("deep_link", orNull(path)).Has("routing.deep_link", orNull(path)).
		Has("link.target", orNull("target")).Has("link.metadata", metadata).Has("custom_params", metadata)
	opened := app.Post("clicks", values{"slug": s.slug, "platform": p.platform, "language": p.language}).Field("click_id")
	if got := s.Click(opened).RoutingRule; got != click.RoutingRule {
		s.T.Errorf("%+v: the app's click has the rule %q, and the tap %q", p, got, click.RoutingRule)
	}
}

// wantFirstRule returns the rule that a click names, which no rule before it may have been sure to take.
func (s *trial) wantFirstRule(p person, name string) values {
	for _, rule := range s.rules {
		named, allowed := rule["name"] == name, p.allows(rule, s.Now())
		if named && !allowed || !named && allowed && rule["percent"] == nil {
			s.T.Errorf("%+v met the rule %q, and %v says otherwise", p, name, rule)
		}
		if named {
			return rule
		}
	}
	return nil
}
