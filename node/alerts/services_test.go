package alerts_test

import (
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"tapline/node/links"
	"tapline/storage/accounts"
	"tapline/testenv"
	"tapline/testenv/pagetest"
)

func TestAFileThatWorkedAndStaysBadRaisesAnAlert(t *testing.T) {
	var node atomic.Pointer[httputil.ReverseProxy]
	proxy := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if behind := node.Load(); behind != nil {
			behind.ServeHTTP(w, r)
			return
		}
		http.NotFound(w, r)
	}))
	t.Cleanup(proxy.Close)
	w := start(t, "PUBLIC_BASE_URL="+proxy.URL)
	roots := x509.NewCertPool()
	roots.AddCert(proxy.Certificate())
	w.Links.FileChecker = links.NewFileChecker(&net.Dialer{}, roots)
	working := httputil.NewSingleHostReverseProxy(testenv.Must(url.Parse(w.URL)))
	hour := func(front *httputil.ReverseProxy, want ...string) {
		t.Helper()
		node.Store(front)
		w.Advance(time.Hour)
		w.check(want...)
	}
	title := "Apple's file at " + proxy.Listener.Addr().String() + " has stopped working"
	hour(nil)
	hour(nil) // it has never worked
	hour(working)
	hour(nil)
	w.check() // the same run again, as after a failover
	hour(working)
	hour(nil)
	hour(nil, raised+title)
	hour(nil)
	w.Owner.Post("alerts/"+w.Owner.Get("alerts").Field("open.0.id")+"/expected", nil).Want(409)
	hour(working, recovered+title)
}

func TestOfflineADomainThatMovesIsStillFound(t *testing.T) {
	w := start(t)
	w.Exec(`INSERT INTO custom_domains (id, user_id, hostname, status, status_at, dns_records, requested, created_at)
		VALUES ('d', ?1, 'go.acme.example', 'active', ?2, '[]', 0, ?2)`, w.ID, w.Now())
	w.check()
	w.Exec(`UPDATE custom_domains SET status = 'moved'`)
	w.check()
	w.Advance(time.Hour)
	w.check(raised + "Apple's file at go.acme.example has stopped working")
	w.Exec(`UPDATE custom_domains SET removed_at = ?`, w.Now())
	w.check(closed + "Apple's file at go.acme.example has stopped working")
}

func TestAFailingWebhookIsNotMailedTwiceAndIsToldToAnother(t *testing.T) {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	t.Cleanup(receiver.Close)
	w := start(t, "WEBHOOK_ALLOW_PRIVATE=1")
	pagetest.Teammate(t, w.Node, w.ID, "second@example.com", accounts.Owner)
	pagetest.Teammate(t, w.Node, w.ID, "viewer@example.com", accounts.Viewer)
	hook := func(event string) string {
		return w.Owner.Post("webhooks", fmt.Sprintf(`{"url":"%s/secret","events":[%s]}`, receiver.URL, event)).Want(201).Field("id")
	}
	failing, listening := hook(`"link.created"`), hook(`"alert.raised","alert.resolved"`)
	w.Exec(`UPDATE webhooks SET active = 0, disabled_reason = 'every attempt failed for 3 days' WHERE id = ?`, failing)
	title := "The webhook “" + receiver.URL + "” has been turned off"
	w.check("second@example.com Alert in acme: " + title)
	w.Owner.Put("webhooks/"+failing, `{"active":true}`).Want(200)
	w.check(recovered+title, "second@example.com Recovered in acme: "+title)

	w.AwaitCount(2, `SELECT count(*) FROM webhook_deliveries WHERE status = 'delivered' AND instr(data ->> 'text', ?)`, title)
	w.Owner.Get("webhooks/"+listening+"/deliveries").Has("data.0.event", "alert.resolved").Has("data.1.data.alert.resolved_at", "null")
}

func TestMailWaitsForItsServiceAndGoesOnlyToTheTeam(t *testing.T) {
	w := start(t)
	viewer, _ := pagetest.Teammate(t, w.Node, w.ID, "viewer@example.com", accounts.Viewer)
	_, leaver := pagetest.Teammate(t, w.Node, w.ID, "leaver@example.com", accounts.Member)
	w.Owner.Get("settings/alerts").Has("mail_to", `["acme@example.com"]`).Has("kinds.4", "webhooks")
	w.Owner.Put("settings/alerts", `{"mail_to":["stranger@example.com"]}`).WantInvalid("people on the team")
	w.Owner.Put("settings/alerts", `{"kinds":["weather"]}`).WantInvalid("kinds")
	w.Owner.Put("settings/alerts", `{"mail_to":["Viewer@example.com","leaver@example.com"]}`).Has("kinds.4", "webhooks")

	w.down.Store(true)
	owner := w.dashboard()
	owner.Post("/dashboard/acme/alerts/test").Follow().Says(200, "on its way")
	w.check()
	viewer.Get("/dashboard/acme/alerts").Says(200, "could not be sent", "This is a test").Omits("leaver@", "Send a test")
	w.Exec(`DELETE FROM memberships WHERE person_id = ?`, leaver.ID)
	w.down.Store(false)
	w.check("viewer@example.com Alert in acme: This is a test")
	w.check()

	w.Owner.Put("settings/alerts", `{"mail_to":[]}`).Has("mail_to", "[]")
	owner.Post("/dashboard/acme/alerts/test").Follow().Says(200, "reached nobody")
	for range 8 {
		w.Owner.Post("alerts/test", nil).Want(200)
	}
	w.Owner.Post("alerts/test", nil).WantError(429, "rate_limited")
	w.Owner.Put("settings/alerts", `{"mail_to":null}`).Has("mail_to", `["acme@example.com"]`)
	w.WantCount(3, `SELECT count(*) FROM audit_events WHERE action = 'alerts.updated'`)
}

func TestAStaleTabDoesNotUndoAnothersChoiceOfKinds(t *testing.T) {
	w := start(t)
	stale := w.dashboard().Get("/dashboard/acme/alerts").Form("/alerts")
	w.Owner.Put("settings/alerts", `{"kinds":["revenue"]}`).Want(200)
	stale.Set("kinds", "installs").Send().Want(http.StatusConflict)
	w.Owner.Get("settings/alerts").Has("kinds", `["revenue"]`)
}
