package routing

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"tapline/node/decisions/useragent"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

func FuzzNoTapLeadsToAHostThatTheOwnerDidNotName(f *testing.F) {
	f.Add("/r/orchard/pears).", "dec_redirect=https://other.example%5C@orchard.example/",
		"Mozilla/5.0 (Android 15; Mobile; rv:133.0) Gecko/133.0 Firefox/133.0")
	f.Add("/", "user=orchard/pears&dec_fallback=//other.example&a=%0d%0a", "Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/131.0.0.0")
	f.Add("/pears", "dec_redirect=https://other.example\uff0f.apps.apple.com",
		"Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) \xff")
	link := Prepare(accounts.Account{Username: "orchard"},
		links.Link{Slug: "pears", Kind: links.Permanent,
			Settings: links.Settings{Inheritable: links.Inheritable{Target: "https://orchard.example/", ForwardQuery: new(true)}}},
		&links.App{AppSettings: links.AppSettings{FallbackURL: "https://orchard.example/app"}}, "https://links.example/r/orchard/pears")

	f.Fuzz(func(t *testing.T, path, rawQuery, userAgent string) {
		query := ParseQuery(rawQuery)
		if slug := ParseAddress("", path, query).Slug; len(slug) > 128 || strings.ContainsAny(slug, "/?#% ") {
			t.Errorf("the slug is %q", slug)
		}
		tap := ReadTap(http.MethodGet, http.Header{"User-Agent": {userAgent}}, query, useragent.Parse)
		if !utf8.ValidString(tap.Agent.Raw + tap.Agent.Model + tap.Agent.OS + tap.Agent.Browser) {
			t.Errorf("the agent is %+v", tap.Agent)
		}
		decision := link.Route(&tap)
		if decision.Answer != Redirect {
			return
		}
		to, err := url.Parse(strings.ReplaceAll(decision.Location, "%", "%25"))
		if err != nil || strings.ContainsFunc(decision.Location, unicode.IsControl) {
			t.Fatalf("Location is %q (%v)", decision.Location, err)
		}
		if host := strings.ToLower(to.Hostname()); strings.HasSuffix(host, "other.example") {
			t.Errorf("Location is %q", decision.Location)
		}
	})
}
