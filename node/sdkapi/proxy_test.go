package sdkapi_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tapline/storage/installs"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

// phoneBehind taps x and returns the Play referrer. Its install is the world's next.
func phoneBehind(w *sdktest.World, forwardedFor string) string {
	phone := w.Visitor().With("User-Agent", apitest.Android)
	if w.SDK.Header = nil; forwardedFor != "" {
		phone, w.SDK = phone.With("X-Forwarded-For", forwardedFor), w.SDK.With("X-Forwarded-For", forwardedFor)
	}
	return phone.Get("/r/" + w.Username + "/x").Want(302).Referrer()
}

func namesTheSetting(w *sdktest.World) bool {
	return strings.Contains(fmt.Sprint(w.Monitor.Status(w.T.Context()).Problems), "TRUSTED_PROXIES")
}

var android = object{"os": "android", "os_version": "15"}

func TestAProxysAddressNeverMatches(t *testing.T) {
	for name, c := range map[string]struct{ setting, forwardedFor string }{
		"untrusted":            {"TRUSTED_PROXIES=", sdktest.Home},
		"with no header":       {"PUBLIC_BASE_URL=https://links.example", ""},
		"before a trusted one": {"TRUSTED_PROXIES=127.0.0.1", sdktest.Home + ", 10.0.0.5"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := sdktest.NewWorld(t, nodetest.Start(t, c.setting))
			var referrer string
			for range 102 { // a storm, from one address
				referrer = phoneBehind(w, c.forwardedFor)
			}
			w.Advance(time.Minute)
			for i := range 7 {
				verdict := w.Organic(w.Install(android, object{"device_id": fmt.Sprint(i)}), "null", installs.Skipped).
					Has("fraud_flags", "[]")
				w.Stored(verdict, "match_details ->> 'fingerprint_skipped'", "proxy")
			}
			w.Install(android, object{"install_referrer": referrer}).Has("match_confidence", "guaranteed").Has("fraud_flags", "[]")
			if !namesTheSetting(w) {
				t.Error("the status does not name the setting")
			}
		})
	}
}

func TestAVisitorsOwnHeaderMatchesNothingAndEscapesNoRule(t *testing.T) {
	t.Parallel()
	w := sdktest.NewWorld(t, sdktest.StartNode(t))
	phoneBehind(w, sdktest.Home)
	var verdict apitest.Response
	for i := range 6 {
		phoneBehind(w, fmt.Sprintf("192.0.2.%d, %s, %s", i, sdktest.Home, sdktest.Elsewhere))
		verdict = w.Organic(w.Install(android, object{"device_id": fmt.Sprint(i)}), "null", installs.Skipped)
	}
	verdict.Has("fraud_flags", `["install_velocity_ip"]`)

	late := sdktest.PixelTap()
	late.IPRaw = sdktest.Elsewhere
	w.Tap("y", time.Minute, late)
	if got := w.Count(`SELECT count(*) FROM app_installs WHERE matched`); got != 0 {
		t.Errorf("a late tap matched %d installs", got)
	}
}

func TestDevelopmentOnLoopbackMatches(t *testing.T) {
	t.Parallel()
	w := sdktest.NewWorld(t, nodetest.Start(t, "TRUSTED_PROXIES="))
	phoneBehind(w, "")
	w.Install(android).Has("match_source", "fingerprint")
	if namesTheSetting(w) {
		t.Error("the status reports a proxy")
	}
}
