package taps_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

func TestFirebaseLongLinks(t *testing.T) {
	t.Parallel()
	n := nodetest.Start(t, "ROOT_DOMAIN=links.example")
	a := n.NewAccount("orchard")
	a.Owner.Post("apps", apitest.App).Want(http.StatusCreated)
	long := "/r/orchard/?apn=com.orchard.app&utm_source=flyer&link=" + url.QueryEscape("https://shop.example/pears?n=2")
	phone := n.Visitor().With("User-Agent", apitest.Android)
	phone.Get(long).Want(http.StatusNotFound)
	n.WantCount(0, `SELECT count(*) FROM links`)

	a.Owner.Put("account", `{"allowed_redirect_hosts":["shop.example"]}`).Want(http.StatusOK)
	tap := phone.Get(long + "&afl=https://other.example").LeadsTo("https://play.google.com")
	a.SDK.Post("app-installs", map[string]string{"os": "android", "device_id": "d1", "install_referrer": tap.Referrer()}).
		Has("matched", true).Has("deep_link", "pears?n=2")
	phone.Get(long + "&afl=https://shop.example/android").LeadsTo("https://shop.example/android")
	n.Visitor().With("User-Agent", apitest.IPhone).Get(long + "&afl=https://shop.example/android").LeadsTo("https://apps.apple.com")
	n.Visitor().With("User-Agent", apitest.IPad).Get(long + "&ifl=https://shop.example/ios&ipfl=https://shop.example/ipad").
		LeadsTo("https://shop.example/ipad")
	n.Visitor().With("User-Agent", apitest.Desktop).Get(long + "&ofl=https://shop.example/desk").LeadsTo("https://shop.example/desk")
	onHost := n.Visitor().With("Host", "orchard.links.example").With("User-Agent", apitest.Desktop)
	wantRedirect(t, onHost.Get(strings.TrimPrefix(long, "/r/orchard")), "https://shop.example/pears?n=2&utm_source=flyer")
	n.WantCount(6, `SELECT count(*) FROM clicks WHERE utm_source = 'flyer' AND link_slug = 'firebase-long-link'`)

	onHost.Get("/?link=https://other.example").Want(http.StatusNotFound)
	a.Owner.Delete("links/firebase-long-link").Want(http.StatusOK)
	phone.Get(long).Want(http.StatusNotFound)
}
