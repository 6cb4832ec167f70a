package imports_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tapline/node/frame/api/signing"
	"tapline/node/frame/change"
	"tapline/node/imports"
	"tapline/testenv/nodetest"
)

const digits = "0123456789abcdef0123456789abcdef"

// adToService answers in the shapes of AdTo's manual, to a call that is signed under AdTo's names.
func adToService(t *testing.T) string {
	link := func(slug, more string) string {
		return `{"id":"id-` + slug + `","slug":"` + slug + `","target":"https://shop.example/","click_count":3,
			"created_at":"2026-10-12T09:00:00.000Z","forward_query":null,"template_id":null,` + more + `}`
	}
	lists := map[string]string{
		"apps": `{"id":"plain","name":"Plain","fallback_url":"https://site.example/","desktop_qr":false},
			{"id":"qr","name":"QR","fallback_url":"https://site.example/","desktop_qr":true},{"id":"bare","name":"Bare"}`,
		"link-groups": `{"id":"g1","name":"Influencers, EU"}`,
		"links": strings.Join([]string{
			link("named", `"name":"Instagram bio","group_ids":["g1"],"created_via":"mcp","desktop_qr":null`),
			link("of-qr-app", `"app_id":"qr","name":null,"group_ids":[],"desktop_qr":null`),
			link("opted-out", `"app_id":"qr","desktop_qr":false`),
			link("no-fallback", `"app_id":"bare","desktop_qr":false`),
		}, ","),
		"clicks": `{"id":"4f1e9c2b7a3d5e6f","clicked_at":"2026-12-12T09:00:00.000Z","link_slug":"named","link_kind":"permanent",
			"source":"web","link_params":{"deep_link":null,"campaign":"fall","query":{"ref":"u_1"}}}`,
		"app-installs": "", "app-opens": "", "events": "",
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		list, known := lists[strings.TrimPrefix(r.URL.Path, "/api/v1/")]
		switch {
		case r.Header.Get("X-Adto-Signature") != signing.Signature("adto_"+digits, r.Header.Get("X-Adto-Timestamp"), nil):
			w.WriteHeader(http.StatusUnauthorized)
		case !known:
			w.WriteHeader(http.StatusNotFound)
		default:
			fmt.Fprintf(w, `{"data":[%s],"next_cursor":null}`, list)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAMoveFromAdTo(t *testing.T) {
	t.Parallel()
	to, address := newService(t), adToService(t)
	from := service{Account: nodetest.Account{Owner: to.Visitor().WithKey("adto_" + digits)}}
	moved, rows := to.mustImport(address, from)
	wantEqual(t, []int{moved.Apps, moved.Created, rows, len(moved.Warnings)}, []int{3, 4, 1, 0})
	to.Owner.Get("links/named").Has("tags", `["Influencers EU","Instagram bio"]`).
		Has("label", "null").Has("created_via", "mcp")
	wantEqual(t, nodetest.Rows[string](to.Node, `SELECT slug FROM links WHERE desktop_qr ORDER BY slug`),
		[]string{"no-fallback", "of-qr-app"})
	to.SDK.Post("app-installs", `{"os":"android","install_referrer":"adto_click=4f1e9c2b7a3d5e6f"}`).
		Has("slug", "named").Has("click_params.campaign", "fall").Has("click_params.query.ref", "u_1")

	for _, public := range []string{"adto_pub_", "adto_site_"} {
		from.Owner = from.Owner.WithKey(public + digits)
		if _, err := to.importFrom(address, from); err == nil || !strings.Contains(err.Error(), "account key") {
			t.Errorf("%s gave %v", public, err)
		}
	}
}

func TestAdTosKeysAreAdopted(t *testing.T) {
	t.Parallel()
	to := newService(t)
	adopt := func(accountID int64, key string, origins ...string) (imports.AdoptedKey, error) {
		return to.Importer.Adopt(t.Context(), change.Operator.In(accountID), imports.OfferedKey{Key: key, Origins: origins})
	}
	const site = "https://shop.example"
	for prefix, origins := range map[string][]string{"adto_": nil, "adto_pub_": nil, "adto_site_": {site}} {
		for range 2 {
			if key, err := adopt(to.ID, prefix+digits, origins...); err != nil || key.Prefix != prefix+digits[:8] {
				t.Fatalf("got %+v: %v", key, err)
			}
		}
	}
	to.Visitor().WithKey("adto_"+digits).SigningAsAdTo().Get("site-keys").Has("data.0.key", "adto_site_"+digits)
	to.Owner.Get("links").Want(http.StatusUnauthorized)
	sdk := to.Visitor().WithKey("adto_pub_" + digits).SigningAsAdTo()
	sdk.Get("sdk-config").Want(http.StatusOK)
	sdk.Get("site-keys").Want(http.StatusForbidden)
	to.Visitor().With("Origin", site).Get("web-config?k=adto_site_" + digits).Want(http.StatusOK)

	other := to.NewAccount("other")
	for want, offered := range map[string][]string{
		"another account": {"adto_site_" + digits, site}, "--origin": {"dtg_site_" + digits},
		"only for a site key": {"dtg_pub_" + digits, site}, "32 hex digits": {"adto_pub_1"},
		"a scheme and a host": {"dtg_site_" + digits, "shop.example/x"},
	} {
		if _, err := adopt(other.ID, offered[0], offered[1:]...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v", offered, err)
		}
	}
}
