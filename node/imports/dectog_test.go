package imports_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tapline/node/demo"
	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/imports"
	"tapline/node/operator"
	"tapline/storage/jobruns"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const noAddressLimit = "RATE_LIMIT_IP=0"

// service is a Tapline with one account.
type service struct {
	*nodetest.Node
	nodetest.Account
	t *testing.T
}

func newService(t *testing.T, settings ...string) service {
	n := nodetest.Start(t, append(settings, noAddressLimit)...)
	return service{n, n.NewAccount(demo.Username), t}
}

func newDemo(t *testing.T, taps, days int) service {
	n := nodetest.Start(t, noAddressLimit)
	demo := n.CreateDemo(taps, days)
	return service{n, nodetest.Account{Owner: n.Visitor().WithKey(demo.APIKey), SDK: n.Visitor().WithKey(demo.SDKKey)}, t}
}

func (s service) importFrom(address string, from service) (imports.Moved, error) {
	return s.Importer.DecTog(s.t.Context(), change.Operator.In(s.ID), stored(s.Node, s.Account),
		imports.Source{URL: address, Key: from.Owner.Key})
}

func (s service) mustImport(address string, from service) (moved imports.Moved, rows int) {
	s.t.Helper()
	moved, err := s.importFrom(address, from)
	if err != nil || len(moved.Errors) > 0 {
		s.t.Fatalf("got %+v: %v", moved, err)
	}
	for _, copied := range moved.History {
		rows += copied.Added
	}
	return moved, rows
}

func (s service) run(trigger string) {
	s.t.Helper()
	if _, err := s.Jobs.Run(s.t.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: trigger}}); err != nil {
		s.t.Fatal(err)
	}
}

func (s service) wantTotalsOf(from service, groups ...string) {
	s.t.Helper()
	from.Settle()
	for _, group := range groups {
		var got, want struct{ Data []map[string]any }
		path := "analytics?interval=90d&limit=1000&group_by=" + group
		s.Owner.Get(path).Want(http.StatusOK).Decode(&got)
		from.Owner.Get(path).Want(http.StatusOK).Decode(&want)
		rows := func(data []map[string]any) map[string]bool { // ties may come in either order
			set := map[string]bool{}
			for _, row := range data {
				set[fmt.Sprint(row)] = true
			}
			return set
		}
		wantEqual(s.t, rows(got.Data), rows(want.Data))
	}
	const counters = `SELECT slug || ' ' || id || ' ' || click_count FROM links WHERE kind = 'permanent' ORDER BY slug`
	wantEqual(s.t, nodetest.Rows[string](s.Node, counters), nodetest.Rows[string](from.Node, counters))
}

// inFront stands before a service, and answers a request itself if intercept gives a status.
func inFront(t *testing.T, of service, intercept func(*http.Request) int) string {
	target, _ := url.Parse(of.URL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status := intercept(r); status != 0 {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(status)
		} else {
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestAnInterruptedMoveEndsInEqualTotals(t *testing.T) {
	t.Parallel()
	from, to := newDemo(t, 1300, 20), newService(t)
	temporary := from.SDK.Post("temp-links", `{"target":"https://t.example"}`).Field("slug")
	gone := from.SDK.Post("temp-links", `{}`).Field("slug")
	for _, slug := range []string{temporary, gone} {
		from.SDK.Post("app-opens", `{"slug":"`+slug+`"}`).Want(http.StatusOK)
	}
	from.Settle()
	from.SDK.Delete("temp-links/" + gone).Want(http.StatusOK)
	to.run("hourly") // so that the history arrives behind the rollups

	// Each run gets one page of history further, after waiting out one rate limit.
	var budget, calls atomic.Int64
	address := inFront(t, from, func(r *http.Request) int {
		switch {
		case calls.Add(1) == 2:
			return http.StatusTooManyRequests
		case r.URL.Query().Get("limit") == "1000" && !r.URL.Query().Has("since") && budget.Add(-1) < 0:
			return http.StatusForbidden
		}
		return 0
	})
	interruptions := 0
	for ; ; interruptions++ {
		budget.Store(1)
		if _, err := to.importFrom(address, from); err == nil {
			break
		} else if !strings.Contains(err.Error(), "403") || interruptions > 10 {
			t.Fatal(err)
		}
	}
	wantEqual(t, interruptions >= 3, true)
	groups := []string{"timeseries", "link,device", "country", "campaign", "match_source", "app_version", "event_source"}
	to.wantTotalsOf(from, groups...)
	to.run("hourly")
	wantEqual(t, to.Count(`SELECT count(*) FROM link_daily`) > 0, true)
	to.wantTotalsOf(from, groups...)
	for _, rows := range []string{"clicked_at FROM clicks", "created_at FROM app_installs", "created_at FROM app_opens", "created_at FROM events"} {
		query := `SELECT id || ' ' || ` + rows + ` ORDER BY id`
		want := nodetest.Rows[string](from.Node, query)
		wantEqual(t, len(want) > 0, true)
		wantEqual(t, nodetest.Rows[string](to.Node, query), want)
	}
	to.SDK.Get("temp-links/"+temporary).Has("target", "https://t.example")
	to.SDK.Get("temp-links/" + gone).Want(http.StatusNotFound)

	moved, rows := to.mustImport(from.URL, from)
	wantEqual(t, []int{moved.Created, rows}, []int{0, 0})
}

func TestAShippedAppCarriesOnAfterTheMove(t *testing.T) {
	t.Parallel()
	from, to := newService(t), newService(t)
	app := from.Owner.Post("apps", apitest.App).Field("id")
	from.Owner.Post("links", `{"slug":"pears"}`).Want(http.StatusCreated)
	referral := from.SDK.Post("referral-links", `{"customer_id":"c0"}`).Field("slug")
	tap := func(at service) string {
		return at.Visitor().With("User-Agent", apitest.Android).Get("/r/demo/pears").LeadsTo("https://play.google.com").Referrer()
	}
	install := from.SDK.Post("app-installs",
		map[string]string{"os": "android", "device_id": "d1", "install_referrer": tap(from)}).Field("install_id")
	batch := `{"install_id":"` + install + `","device_id":"d1","events":[{"type":"identify","customer_id":"c1"},
		{"type":"conversion","event_name":"buy","revenue":9.99,"currency":"EUR","transaction_id":"t1"}]}`
	from.SDK.Post("events", batch).Want(http.StatusOK)
	from.Settle()
	to.mustImport(from.URL, from)
	if _, err := to.Issuer.AdoptKey(t.Context(), change.Operator.In(to.ID), from.SDK.Key, auth.Grants{}); err != nil {
		t.Fatal(err)
	}

	shipped := to.Visitor().WithKey(from.SDK.Key)
	if answer := shipped.Post("events", batch).Want(http.StatusOK); strings.Contains(answer.Body, "reregister") {
		t.Errorf("got %s", answer.Body)
	}
	shipped.Get("attribution?install_id="+install).Has("slug", "pears")
	shipped.Post("referral-links", `{"customer_id":"c0"}`).Want(http.StatusOK).Has("slug", referral).Has("app_id", app)
	to.wantTotalsOf(from, "link")

	// While DNS moves, both are tapped, and the old one is edited.
	tap(to)
	late := tap(from)
	from.Owner.Put("links/pears", `{"label":"Edited"}`).Want(http.StatusOK)
	from.Settle()
	to.Settle()
	to.mustImport(from.URL, from)
	to.Owner.Get("links/pears").Has("label", "Edited").Has("click_count", 3)
	shipped.Post("app-installs", map[string]string{"os": "android", "device_id": "d2", "install_referrer": late}).Has("slug", "pears")
	wantEqual(t, to.Count(`SELECT count(*) FROM clicks`), int64(3))

	to.Owner.Delete("devices/d1").Want(http.StatusOK)
	to.mustImport(from.URL, from)
	wantEqual(t, to.Count(`SELECT count(*) FROM app_installs WHERE device_id = 'd1'`), int64(0))
}

func TestHistoryPastRetentionCountsOnce(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	from, to := newDemo(t, 100, 10), newService(t, "RETENTION_DAYS=30")
	from.Advance(50 * 24 * time.Hour)
	to.Advance(50 * 24 * time.Hour)
	to.mustImport(from.URL, from)
	to.run("daily") // converts a purchase, whose day must be added up again before its rows may go
	to.run("daily")
	wantEqual(t, to.Count(`SELECT count(*) FROM clicks`), int64(0))
	_, rows := to.mustImport(from.URL, from)
	wantEqual(t, rows, 0)
	to.wantTotalsOf(from, "link")
}

func TestASourceThatDiffersIsNamed(t *testing.T) {
	t.Parallel()
	from, to := newService(t), newService(t)
	from.Owner.Post("apps", apitest.App).Want(http.StatusCreated)
	from.Owner.Post("links", `{"slug":"pears"}`).Want(http.StatusCreated)
	moved, _ := to.mustImport(inFront(t, from, func(r *http.Request) int { return map[string]int{"/api/v1/apps": http.StatusNotFound}[r.URL.Path] }), from)
	wantEqual(t, []any{moved.Created, moved.Warnings[0].Warning}, []any{1, "the source does not list its apps, so create them here"})

	if _, err := to.importFrom(from.URL, to); err == nil || !strings.Contains(err.Error(), "Unknown API key") {
		t.Errorf("got %v", err)
	}
	from.Owner.Post("events", `{"events":[{"type":"conversion","event_name":"buy","revenue":20,"currency":"EUR"}]}`).Want(http.StatusOK)
	to.Exec(`UPDATE users SET currency = 'USD'`)
	if _, err := to.importFrom(from.URL, from); err == nil || !strings.Contains(err.Error(), "does not count revenue in USD") {
		t.Errorf("got %v", err)
	}
}

func TestAPersonErasedLongAgoStaysErased(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	t.Parallel()
	from, to := newService(t), newService(t)
	from.Owner.Post("apps", apitest.App).Want(http.StatusCreated)
	referral := from.SDK.Post("referral-links", `{"customer_id":"gone"}`).Field("slug")
	from.Visitor().With("User-Agent", apitest.Android).Get("/r/demo/" + referral).LeadsTo("https://play.google.com")
	for _, device := range []string{"gone", "kept"} {
		from.SDK.Post("app-installs", map[string]string{"os": "android", "device_id": device}).Field("install_id")
	}
	from.Settle()

	to.Advance(time.Hour)
	to.Owner.Delete("devices/gone").Want(http.StatusOK)
	to.Owner.Delete("customers/gone").Want(http.StatusOK)
	to.Advance(30 * 24 * time.Hour)
	from.SetClock(to.Clock()) // which signs the requests
	to.run("daily")
	wantEqual(t, to.Count(`SELECT count(*) FROM tombstones`), int64(0))

	to.mustImport(from.URL, from)
	wantEqual(t, nodetest.Rows[string](to.Node, `SELECT device_id FROM app_installs`), []string{"kept"})
	wantEqual(t, nodetest.Rows[string](to.Node, `SELECT concat(slug, referrer_customer_id) FROM links`), []string{referral})
	wantEqual(t, nodetest.Rows[string](to.Node, `SELECT concat(link_slug, link_params ->> 'referrer') FROM clicks`), []string{referral})
}
