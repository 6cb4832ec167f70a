package privacy_test

import (
	"net/http"
	"testing"

	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

const ok = http.StatusOK

type object = map[string]any

type world struct {
	*nodetest.Node
	nodetest.Account
	t *testing.T
}

func start(t *testing.T, settings ...string) world {
	t.Helper()
	t.Parallel()
	return newWorld(t, settings...)
}

func newWorld(t *testing.T, settings ...string) world {
	t.Helper()
	n := nodetest.Start(t, append(settings, "RATE_LIMIT_IP=0")...) // the tests poll
	return world{Node: n, t: t}.withAccount("acme")
}

func (w world) withAccount(username string) world {
	w.Account = w.NewAccount(username)
	w.Owner.Post("apps", `{"name":"Acme","android_package":"com.acme.app","android_store_url":"https://play.google.com/store/apps/details?id=com.acme.app"}`)
	w.Owner.Post("links", `{"slug":"pears","target":"https://example.com/"}`).Want(http.StatusCreated)
	return w
}

// install taps, installs and uses the app.
func (w world) install(device string) (installID string) {
	tap := w.Visitor().With("User-Agent", apitest.Android).With("X-Forwarded-For", "203.0.113.7").Get("/r/" + w.Username + "/pears")
	installID = w.SDK.Post("app-installs", map[string]any{
		"os": "android", "device_id": device, "install_referrer": tap.Referrer(), "ad_id": "ad-" + device,
	}).Want(ok).Has("matched", true).Field("install_id")
	w.SDK.Post("device-ping", map[string]any{"device_id": device}).Want(ok)
	w.SDK.Post("app-opens", map[string]any{"slug": "pears", "install_id": installID}).Want(ok)
	w.send(device, map[string]any{"type": "screen_view", "event_name": "Home", "session_id": "session-" + device})
	return installID
}

func (w world) send(device string, event map[string]any) {
	w.SDK.Post("events", map[string]any{"device_id": device, "events": []any{event}}).Want(ok)
}

func (w world) identify(device, customer string) {
	w.send(device, map[string]any{"type": "identify", "customer_id": customer, "email": "someone@example.com"})
}

func (w world) want(count int64, rows string) {
	w.t.Helper()
	w.WantCount(count, `SELECT count(*) FROM `+rows)
}
