package taps_test

import (
	"image/color"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/qrtest"
)

const host = "https://orchard.links.example"

var (
	red, blue = color.RGBA{200, 0, 0, 255}, color.RGBA{0, 90, 200, 255}
	pageCode  = regexp.MustCompile(`<svg xmlns.*?</svg>`)
)

func TestCodesHaveColoursAndLogos(t *testing.T) {
	t.Parallel()
	s := start(t)
	other := s.owner.Post("apps", object{"name": "Other"}).Want(http.StatusCreated).Field("id")
	s.shop("menu")
	s.link("other", object{"app_id": other})
	want := func(slug string, logo color.RGBA) {
		t.Helper()
		const style = "color=%231A237E&background=ffc&logo=true&size=300&utm_source=a%20poster"
		for _, format := range []string{"png", "svg"} {
			file := s.phone.Get("/" + slug + "/qr." + format + "?" + style).Want(http.StatusOK).Body
			if got := qrtest.Scan(t, file); got != host+"/"+slug+"?utm_source=a%20poster" {
				t.Errorf("read %s", got)
			}
			picture := qrtest.Picture(t, file)
			if !qrtest.Shows(picture, logo) || color.RGBAModel.Convert(picture.At(0, 0)) != (color.RGBA{255, 255, 204, 255}) {
				t.Errorf("%s.%s has the wrong colours", slug, format)
			}
			if s.owner.Get("links/"+slug+"/qr?format="+format+"&"+style).Body != file {
				t.Error("the API and the link host draw different codes")
			}
		}
	}
	s.phone.Get("/menu/qr.png?logo=1").WantInvalid("has not been uploaded")
	s.owner.Put("account/logo", qrtest.Logo(t, 1024, 768, red)).Want(http.StatusOK).Has("width", 512).Has("height", 384)
	s.owner.Put("apps/"+other+"/logo", qrtest.Logo(t, 64, 64, blue)).Want(http.StatusOK)
	s.owner.Put("account/logo", "no picture").WantInvalid("must be a PNG")
	want("menu", red)
	want("other", blue)
	if !qrtest.Shows(qrtest.Picture(t, s.owner.Get("apps/"+other+"/logo").Want(http.StatusOK).Body), blue) {
		t.Error("the app has another logo")
	}

	rival := s.NewAccount("rival").Owner
	rival.Put("apps/"+other+"/logo", qrtest.Logo(t, 8, 8, red)).WantError(http.StatusNotFound, "not_found")
	rival.Get("apps/"+other+"/logo").WantError(http.StatusNotFound, "not_found")
	s.owner.Delete("apps/"+other+"/logo").Want(http.StatusOK).Has("deleted", true)
	want("other", red)
	s.wantRows(t, `SELECT action FROM audit_events WHERE action LIKE 'logo%' ORDER BY action`, "logo.deleted logo.updated logo.updated")

	refused := s.phone.Get("/menu/qr.svg?color=fff&background=000")
	refused.WantInvalid("light code on dark")
	refused.WantHeader("Cache-Control", "no-store")
	s.phone.Get("/menu/qr.png?utm_term=" + strings.Repeat("a", 1000)).WantInvalid("a QR code can hold 1000")
	s.wantRows(t, `SELECT id FROM clicks`, "")
}

func TestTheQRPageHoldsTheVisitorsLink(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.link("menu", object{"desktop_qr": true, "target": "https://shop.example/"})
	s.link("docs", object{"desktop_qr": true, "target": "https://shop.example/", "forward_path": true})
	long, huge := strings.Repeat("x", 940), strings.Repeat("y", 4000)
	for _, c := range []struct{ opened, want string }{
		{"/menu", "/menu"},
		{"/Menu?utm_source=a%2Bb&size=42&a=1&a=2&flag&dec_deeplink=shop/9", "/menu?utm_source=a%2Bb&size=42&a=1&a=2&flag&dec_deeplink=shop/9"},
		{"/menu?_ipad=0&_ch=1&_ref=x&dtg_click=abc&user=ann&dtg_nt=1", "/menu?user=ann&dtg_nt=1"},
		{"/?user=orchard/menu&q=%C3%BC", "/menu?q=%C3%BC"},
		{"/docs/guide/a%20b?x=1", "/docs/guide/a%20b?x=1"},
		{"/docs/" + long + long + "?x=1", "/docs?x=1"},
		{"/menu?blob=" + long, "/menu?blob=" + long},
		{"/menu?blob=" + long + "&h=" + huge + "&utm_source=mail&n=1&dec_deeplink=shop", "/menu?utm_source=mail&n=1&dec_deeplink=shop"},
	} {
		page := s.laptop.Get(c.opened).Want(http.StatusOK)
		if got := qrtest.Scan(t, pageCode.FindString(page.Body)); got != host+c.want {
			t.Errorf("%.80s: read %.80s", c.opened, got)
		}
	}
}

func TestTheCopiedLinkHoldsTheVisitorsParameters(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.owner.Put("apps/"+s.app, object{"ios_app_scheme": "orch"}).Want(http.StatusOK)
	s.link("store", object{"ios_tap_to_store": true})
	s.link("wait", object{"mobile_interstitial": true})
	s.link("plain", object{})
	copied := func(visitor apitest.Client, path string) string {
		page := visitor.Get(path + "?dec_deeplink=shop/9&_ch=1&dtg_click=old&a=" + strings.Repeat("a", 2048)).Want(http.StatusOK)
		text := regexp.MustCompile(`data-copy="(.*?)"`).FindStringSubmatch(page.Body)[1]
		id := regexp.MustCompile(`data-click="(.+?)"`).FindStringSubmatch(page.Body)[1]
		return strings.NewReplacer(id, "ID", "&amp;", "&").Replace(text)
	}
	inApp := s.visitor.With("User-Agent", instagramOnIOS)
	if got := copied(inApp, "/plain"); got != "" {
		t.Errorf("copied %s for an app that reads no pasteboard", got)
	}
	s.owner.Put("apps/"+s.app, object{"read_clipboard_on_install": true}).Want(http.StatusOK)
	for path, visitor := range map[string]apitest.Client{"/store": s.phone, "/wait": s.phone, "/plain": inApp} {
		if got := copied(visitor, path); got != host+path+"?dtg_click=ID&adto_click=ID&dec_deeplink=shop/9" {
			t.Errorf("copied %.100s", got)
		}
	}
	s.owner.Put("account", object{"allowed_redirect_hosts": []string{"shop.example"}}).Want(http.StatusOK)
	wantPage(t, inApp.Get("/?link=https://shop.example/cart&utm_source=mail"), http.StatusOK,
		`data-copy="`+host+"/firebase-long-link?dtg_click=", "&amp;utm_source=mail&amp;dec_deeplink=cart")
}
