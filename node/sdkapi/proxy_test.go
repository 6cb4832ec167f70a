package sdkapi_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tapline/storage/installs"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

// phoneBehind taps x and returns the Play referrer. Its install is the world's next.
func (w *world) phoneBehind(forwardedFor string) string {
	phone := w.Visitor().With("User-Agent", apitest.Android)
	if w.SDK.Header = nil; forwardedFor != "" {
		phone, w.SDK = phone.With("X-Forwarded-For", forwardedFor), w.SDK.With("X-Forwarded-For", forwardedFor)
	}
	return phone.Get("/r/" + w.Username + "/x").Want(302).Referrer()
}

func (w *world) namesTheSetting() bool {
	return strings.Contains(fmt.Sprint(w.Monitor.Status(w.t.Context()).Problems), "TRUSTED_PROXIES")
}

var android = body{"os": "android", "os_version": "15"}

func TestAProxysAddressNeverMatches(t *testing.T) {
	for name, c := range map[string]struct{ setting, forwardedFor string }{
		"untrusted":            {"TRUSTED_PROXIES=", home},
		"with no header":       {"PUBLIC_BASE_URL=https://links.example", ""},
		"before a trusted one": {"TRUSTED_PROXIES=127.0.0.1", home + ", 10.0.0.5"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, nodetest.Start(t, c.setting))
			var referrer string
			for range 102 { // a storm, from one address
				referrer = w.phoneBehind(c.forwardedFor)
			}
			w.Advance(time.Minute)
			for i := range 7 {
				verdict := w.organic(w.install(android, body{"device_id": fmt.Sprint(i)}), "null", installs.Skipped).Has("fraud_flags", "[]")
				w.stored(verdict, "match_details ->> 'fingerprint_skipped'", "proxy")
			}
			w.install(android, body{"install_referrer": referrer}).Has("match_confidence", "guaranteed").Has("fraud_flags", "[]")
			if !w.namesTheSetting() {
				t.Error("the status does not name the setting")
			}
		})
	}
}

func TestAVisitorsOwnHeaderMatchesNothingAndEscapesNoRule(t *testing.T) {
	t.Parallel()
	w := newWorld(t, startNode(t))
	w.phoneBehind(home)
	var verdict apitest.Response
	for i := range 6 {
		w.phoneBehind(fmt.Sprintf("192.0.2.%d, %s, %s", i, home, elsewhere))
		verdict = w.organic(w.install(android, body{"device_id": fmt.Sprint(i)}), "null", installs.Skipped)
	}
	verdict.Has("fraud_flags", `["install_velocity_ip"]`)

	late := pixelTap()
	late.IPRaw = elsewhere
	w.tap("y", time.Minute, late)
	if got := w.Count(`SELECT count(*) FROM app_installs WHERE matched`); got != 0 {
		t.Errorf("a late tap matched %d installs", got)
	}
}

func TestDevelopmentOnLoopbackMatches(t *testing.T) {
	t.Parallel()
	w := newWorld(t, nodetest.Start(t, "TRUSTED_PROXIES="))
	w.phoneBehind("")
	w.install(android).Has("match_source", "fingerprint")
	if w.namesTheSetting() {
		t.Error("the status reports a proxy")
	}
}
