package pixel_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const (
	origin   = "https://shop.example"
	inSweden = "89.160.20.112"
	inUS     = "216.160.83.56"
	purchase = `{"type":"conversion","event_name":"purchase","revenue":19.99,"client_event_id":"order-7","customer_id":"ada"}`
	lead     = `{"type":"lead","event_name":"lead"}`
)

// shop is the account orchard, with a site key and the link pears to its site.
type shop struct {
	*nodetest.Node
	nodetest.Account
	t         *testing.T
	key, path string
}

func start(t *testing.T, site string, settings ...string) shop {
	n := nodetest.Start(t, settings...)
	s := shop{Node: n, Account: n.NewAccount("orchard"), t: t}
	s.Owner.Post("links", `{"slug":"pears","campaign":"spring","fallback_url":"`+site+`/","append_click_id":true}`).Want(http.StatusCreated)
	key := s.Owner.Post("site-keys", `{"origins":["`+site+`"]}`).Want(http.StatusCreated)
	s.key, s.path = key.Field("key"), "site-keys/"+key.Field("id")
	return s
}

func located(t *testing.T) string { return "GEO_DB=" + testenv.Sample(t, "GeoLite2-City-Test.mmdb") }

func (s shop) page() apitest.Client {
	return s.Visitor().With("Origin", origin).With("Content-Type", "text/plain")
}

func (s shop) batch(clickID string, consent bool, events ...string) string {
	return fmt.Sprintf(`{"k":%q,"click_id":%q,"consent":%t,"events":[%s]}`, s.key, clickID, consent, strings.Join(events, ","))
}

func (s shop) report(clickID string, events ...string) apitest.Response {
	s.t.Helper()
	return s.page().Post("web-events", s.batch(clickID, true, events...))
}

func (s shop) tap(username string) string {
	s.t.Helper()
	return s.Visitor().With("User-Agent", apitest.Desktop).Get("/r/" + username + "/pears").Want(http.StatusFound).ClickID()
}

func (s shop) events() []string {
	s.Settle()
	return nodetest.Rows[string](s.Node, `SELECT concat_ws(' ', source, type, event_name, transaction_type, revenue_base, matched_slug, ip_raw, transaction_id)
		FROM events ORDER BY seq`)
}

func (s shop) wantEvents(want ...string) {
	s.t.Helper()
	if got := s.events(); !slices.Equal(got, want) {
		s.t.Fatalf("stored %q, want %q", got, want)
	}
}

func TestAPurchaseIsCreditedToItsTapOnce(t *testing.T) {
	t.Parallel()
	s := start(t, origin)
	click := s.tap("orchard")
	s.report(click, purchase).Want(http.StatusOK).Has("accepted", 1).Has("credited_slug", "pears")
	s.report(click, purchase).Has("accepted", 0).Has("duplicates", 1)
	s.NewAccount("rival").Owner.Post("links", `{"slug":"pears","fallback_url":"https://rival.example/","append_click_id":true}`)
	s.report(s.tap("rival"), `{"type":"conversion","revenue":1,"transaction_type":"refund","transaction_id":"1000","store":"play"}`).Has("credited_slug", "null")
	s.wantEvents("web conversion purchase purchase 19990000 pears", "web conversion purchase 1000000")
	s.Owner.Get("analytics?event=revenue&group_by=campaign&event_source=web&campaign=spring").Has("data.0.revenue", 19.99)
}

func TestAnEventThatGetsAheadOfItsTapIsCredited(t *testing.T) {
	t.Parallel()
	s := start(t, origin)
	tap := clicks.Tap{
		ID: s.ClickIDs.New(s.ID, s.Now()), AccountID: s.ID, ClickedAt: s.Now(), Source: "web",
		LinkSeq: nodetest.Rows[int64](s.Node, `SELECT seq FROM links`)[0], LinkSlug: "pears", LinkKind: "permanent",
	}
	s.report(tap.ID, lead)
	s.wantEvents("web lead lead")
	if err := ingest.Taps.Append(s.Outbox, &tap); err != nil {
		t.Fatal(err)
	}
	s.wantEvents("web lead lead pears")
}

func TestErasureReachesWebEvents(t *testing.T) {
	t.Parallel()
	s := start(t, origin)
	click := s.tap("orchard")
	s.report("", purchase)
	s.report(click, lead)
	s.SDK.Post("app-installs", `{"os":"android","device_id":"phone","install_referrer":"dtg_link=orchard/pears&dtg_click=`+click+`"}`).Has("matched", true)
	s.Owner.Delete("customers/ada").Want(http.StatusOK)
	s.Owner.Delete("devices/phone").Want(http.StatusOK)
	s.wantEvents()
	for clickID, report := range map[string]activity.EventReport{
		"":    {ID: storage.NewID(), Type: activity.Conversion, CustomerID: "ada"},
		click: {ID: storage.NewID(), Type: activity.Lead},
	} {
		waited := ingest.Batch{AccountID: s.ID, Received: s.Now().Add(-time.Minute), Items: []ingest.Item{{Report: report}}}
		if err := ingest.WebBatches.Commit(t.Context(), s.Cluster, &ingest.WebBatch{Batch: waited, ClickID: storage.Text(clickID)}); err != nil {
			t.Fatal(err)
		}
	}
	s.wantEvents()
}

func TestConsentIsNeededInEuropeAndWhereTheCountryIsUnknown(t *testing.T) {
	t.Parallel()
	s := start(t, origin, located(t))
	from := func(address string) apitest.Client { return s.page().With("X-Forwarded-For", address) }
	for _, visitor := range []apitest.Client{from(inSweden), from("81.2.69.142"), from("192.0.2.1"), from(inUS).With("Sec-GPC", "1")} {
		visitor.Get("web-config?k="+s.key).Has("consent_required", true)
		visitor.Post("web-events", s.batch("", false, lead)).Want(http.StatusAccepted).Has("accepted", 0)
	}
	s.wantEvents()
	from(inUS).Get("web-config?k="+s.key).Has("consent_required", false).Has("cookie_days", 30)
	from(inUS).Post("web-events", s.batch("", false, lead)).Want(http.StatusOK)
	from(inSweden).Post("web-events", s.batch("", true, lead)).Want(http.StatusOK)
	s.wantEvents("web lead lead", "web lead lead")
}

func TestBadBatchesAreRefused(t *testing.T) {
	t.Parallel()
	s := start(t, origin)
	for _, stranger := range []apitest.Client{s.Visitor(), s.page().With("Origin", "http://shop.example"), s.page().With("Origin", "null")} {
		stranger.Get("web-config?k="+s.key).WantError(http.StatusForbidden, "origin_not_allowed")
		stranger.Post("web-events", s.batch("", true, lead)).WantError(http.StatusForbidden, "origin_not_allowed")
	}
	s.report("").Want(http.StatusBadRequest)
	s.report("", `{"type":"identify","customer_id":"ada"}`, `7`, `{"type":"conversion"}`).Want(http.StatusBadRequest).
		Has("error.rejected.2.index", 2)
	s.report("", slices.Repeat([]string{lead}, 21)...).Want(http.StatusRequestEntityTooLarge)
	s.report("not an id", `{"type":"lead","client_event_id":7}`, lead).Has("accepted", 1).Has("rejected.0.index", 0)
	s.Visitor().WithKey(s.key).Get("links").WantError(http.StatusUnauthorized, "invalid_api_key")
	s.Owner.Delete(s.path).Want(http.StatusOK)
	s.report("", lead).WantError(http.StatusUnauthorized, "invalid_site_key")
	s.wantEvents("web lead lead")
}

func TestAnAddressIsLimited(t *testing.T) {
	t.Parallel()
	s := start(t, origin, "RATE_LIMIT_WEB=1")
	s.SetClock(time.Now().Truncate(time.Minute))
	s.report("", lead).Want(http.StatusOK)
	s.report("", lead).WantError(http.StatusTooManyRequests, "rate_limited")
	s.page().With("X-Forwarded-For", inUS).Get("web-config?k=" + s.key).Want(http.StatusOK)
}

func TestSiteKeysHaveLimitsOfTheirOwn(t *testing.T) {
	t.Parallel()
	s := start(t, origin, "RATE_LIMIT_ACCOUNT=6") // 3 calls for an address, and 12 for all site keys
	keys := []string{s.key}
	for range 2 {
		keys = append(keys, s.Owner.Post("site-keys", `{"origins":["`+origin+`"]}`).Want(http.StatusCreated).Field("key"))
	}
	s.SetClock(time.Now().Truncate(time.Minute))
	for i, c := range []struct{ key, want int }{{0, 3}, {0, 3}, {0, 0}, {1, 3}, {1, 3}, {2, 0}} {
		visitor, passed := s.page().With("X-Forwarded-For", fmt.Sprint("192.0.2.", i)), 0
		s.key = keys[c.key]
		for range 4 {
			if visitor.Post("web-events", s.batch("", true, lead)).Status == http.StatusOK {
				passed++
			}
		}
		if passed != c.want {
			t.Errorf("address %d made %d calls with key %d, want %d", i, passed, c.key, c.want)
		}
	}
	s.SDK.Get("sdk-config").Want(http.StatusOK)
	s.Owner.Get("site-keys").Want(http.StatusOK)
}

func TestSiteKeysAreManaged(t *testing.T) {
	t.Parallel()
	s := start(t, origin)
	s.Owner.Put(s.path, `{"origins":["HTTPS://Bücher.example:443/","https://xn--bcher-kva.example","http://localhost:3000"]}`).
		Has("origins", `["https://xn--bcher-kva.example","http://localhost:3000"]`).Has("key", s.key)
	s.report("", lead).Want(http.StatusForbidden)
	s.Owner.Put(s.path, `{"name":"Shop"}`).Has("name", "Shop").Has("origins.1", "http://localhost:3000")
	for _, origins := range []string{``, `"shop.example"`, `"https://shop.example/a"`, `"https://*.example"`, `"ftp://a.example"`, `"https://u@a.example"`, `7`} {
		s.Owner.Post("site-keys", `{"origins":[`+origins+`]}`).WantError(http.StatusBadRequest, "invalid_request")
	}
	s.NewAccount("rival").Owner.Delete(s.path).Want(http.StatusNotFound)
	s.SDK.Get("site-keys").Want(http.StatusForbidden)
	for range 9 {
		s.Owner.Post("site-keys", `{"origins":["`+origin+`"]}`).Want(http.StatusCreated)
	}
	s.Owner.Post("site-keys", `{"origins":["`+origin+`"]}`).Want(http.StatusConflict)
	s.Owner.Get("site-keys").Has("data.0.name", "Shop")
	if got := s.Count(`SELECT count(*) FROM audit_events WHERE action LIKE 'site_key.%'`); got != 12 {
		t.Errorf("%d audit entries, want 12", got)
	}
}

func TestTheScriptIsNotServedOnALinkHost(t *testing.T) {
	t.Parallel()
	s := start(t, origin)
	tag := s.Visitor().Get("/dectog.js").Want(http.StatusOK).Header.Get("Etag")
	s.Visitor().With("If-None-Match", tag).Get("/dectog.js").Want(http.StatusNotModified)
	s.Visitor().With("Host", "orchard.localhost").Get("/dectog.js").Want(http.StatusNotFound)
}

func TestTheScriptIsCompressed(t *testing.T) {
	t.Parallel()
	s := start(t, origin)
	plain := s.Visitor().With("Accept-Encoding", "identity").Get("/dectog.js").Body
	packed := s.Visitor().With("Accept-Encoding", "gzip").Get("/dectog.js")
	unpacker, err := gzip.NewReader(strings.NewReader(packed.Body))
	if err != nil {
		t.Fatal(err)
	}
	if unpacked, err := io.ReadAll(unpacker); err != nil || string(unpacked) != plain || packed.Header.Get("Vary") != "Accept-Encoding" {
		t.Errorf("got %d of %d bytes, with %v: %v", len(unpacked), len(plain), packed.Header, err)
	}
}
