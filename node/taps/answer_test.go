package taps_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"tapline/testenv/apitest"
)

func TestATypedLinkIsFound(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.shop("menu", "aB3", "Ab3")
	for _, path := range []string{"/menu/?utm_source=sms", "/Menu", "/menu).", "/MENU_", "/r/Orchard/menu/", "/?user=orchard/menu"} {
		wantRedirect(t, s.laptop.Get(path), "https://shop.example/menu")
	}
	wantRedirect(t, s.laptop.Get("/Ab3"), "https://shop.example/Ab3")
	for _, path := range []string{"/ab3", "/%EC%97%AC%EB%A6%84", "/%FF", "/r/nobody/menu"} {
		wantPage(t, s.laptop.Get(path), http.StatusNotFound, "Link not found", "noindex")
	}
	s.wantRows(t, `SELECT concat_ws(':', link_slug, utm_source) FROM clicks ORDER BY seq`, "menu:sms menu menu menu menu menu Ab3")

	s.shop("Menu")
	wantRedirect(t, s.laptop.Get("/Menu"), "https://shop.example/Menu")
	s.owner.Delete("links/Menu").Want(http.StatusOK)
	s.laptop.Get("/Menu").Want(http.StatusNotFound)
}

func TestHostsWithoutALink(t *testing.T) {
	t.Parallel()
	s := start(t, "WEB_URL=https://app.links.example", "UNKNOWN_HOST_REDIRECT=https://home.example/")
	wantRedirect(t, s.visitor.Get("/"), "https://app.links.example")
	wantRedirect(t, s.visitor.With("Host", "app.links.example").Get("/"), "https://app.links.example/dashboard")
	for _, path := range []string{"/", "/menu", "/r/nobody/menu"} {
		wantRedirect(t, s.visitor.With("Host", "Nobody.links.example:443").Get(path), "https://home.example/")
	}
	s.visitor.Get("/a/b").WantError(http.StatusNotFound, "not_found")
	s.visitor.Post("/menu", "").WantError(http.StatusNotFound, "not_found")
	if robots := s.visitor.Get("/robots.txt").Want(http.StatusOK).Body; !strings.Contains(robots, "Allow: /\n") {
		t.Errorf("robots.txt: %s", robots)
	}
}

func TestOnlyAPersonsTapCounts(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.link("spring", object{"target": "https://shop.example/spring", "fallback_url": "https://shop.example/", "og_title": "Spring & more"})
	for _, prober := range []apitest.Client{s.phone, s.laptop, s.visitor.With("User-Agent", "")} {
		prober.Do(http.MethodHead, "/spring", nil).Want(http.StatusOK)
	}
	wantPage(t, s.visitor.With("User-Agent", "WhatsApp/2.24.6.77 A").Get("/spring?a=1"), http.StatusOK,
		`"og:title" content="Spring &amp; more"`, `"og:description" content="Opens shop.example/spring"`, `"og:type" content="website"`,
		`"og:url" content="https://orchard.links.example/spring"`, `"og:site_name" content="Orchard"`, `"twitter:card" content="summary"`)
	wantRedirect(t, s.visitor.With("User-Agent", "curl/8.5.0").Get("/spring"), "https://shop.example/")
	s.phone.With("Sec-Purpose", "prefetch").Get("/spring").Want(http.StatusTooEarly)

	chrome := s.visitor.With("User-Agent",
		"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/137.0.0.0 Mobile Safari/537.36").
		With("Sec-CH-UA", `"Chromium";v="137"`).With("Sec-CH-UA-Mobile", "?1").
		With("Referer", "https://me@News.example/a?b").With("Accept-Language", "sv-SE,\xff")
	if first := chrome.Get("/spring").Want(http.StatusFound).Header; !strings.Contains(first.Get("Critical-CH"), "Sec-CH-UA-Model") || first.Get("Accept-CH") != first.Get("Vary") {
		t.Errorf("headers: %v", first)
	}
	id := chrome.With("Sec-CH-UA-Model", `"CUBOT KINGKONG 9"`).With("Sec-CH-UA-Platform-Version", `"13.0.0"`).Get("/spring").ClickID()
	s.wantRows(t, `SELECT concat_ws('|', id, device_type, os, os_major, browser, device_model, lang, referrer) FROM clicks`,
		id+"|android|Android 13|13|Chrome|cubot kingkong 9|sv|https://news.example")
}

func TestAMailGatewayIsAnsweredAndMarked(t *testing.T) {
	t.Parallel()
	s := start(t)
	for i := range 12 {
		s.shop(fmt.Sprint("offer", i))
	}
	began := s.Clock()
	for i := range 12 {
		s.SetClock(began.Add(time.Duration(i) * 150 * time.Millisecond))
		s.laptop.With("X-Forwarded-For", "198.51.100.7").Get(fmt.Sprint("/offer", i)).Want(http.StatusFound)
	}
	s.laptop.With("X-Forwarded-For", "203.0.113.5").Get("/offer11").Want(http.StatusFound)
	s.wantRows(t, `SELECT concat_ws(':', ip_raw, count(*), count(bot_score)) FROM clicks GROUP BY ip_raw`,
		"198.51.100.7:12:9 203.0.113.5:1:0")
}
