package sdkapi_test

import (
	"net/url"
	"testing"
	"time"

	"tapline/testenv/nodetest"
)

// A verified link opens the app without a tap, and the SDK passes its slug on as it was typed.
func TestTheSDKFindsALinkAsATapDoes(t *testing.T) {
	t.Parallel()
	w := newWorld(t, startNode(t))
	typed := []string{"X", "x).", "X_ ", "x를"}
	for i, slug := range typed {
		w.SDK.Get("resolve/"+w.Username+"/"+url.PathEscape(slug)).Want(200).Has("slug", "x")
		w.SDK.Post("clicks", body{"slug": slug}).Want(200)
		w.SDK.Post("app-opens", body{"slug": slug}).Want(200)
		w.SDK.Post("events", body{"events": []body{{"type": "custom", "open_slug": slug, "open_at": w.Now()}}}).Want(200)

		tap := w.newTap("x", time.Duration(i+1)*time.Hour, bareIPhoneTap())
		tap.LinkSlug = url.PathEscape(slug)
		w.install(body{"clipboard_url": w.copied(tap)}).Has("match_source", "clipboard").Has("slug", "x")
	}
	w.SDK.Post("clicks", body{"slug": "x.html"}).WantError(404, "not_found")
	w.wantClicks(2 * int64(len(typed)))
	slugs := nodetest.Rows[string](w.Node, `SELECT slug FROM app_opens WHERE slug = 'x' UNION ALL SELECT open_slug FROM events WHERE open_slug = 'x'`)
	if len(slugs) != 2*len(typed) {
		t.Errorf("%d opens and events name the link, want %d", len(slugs), 2*len(typed))
	}
}
