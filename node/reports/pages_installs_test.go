package reports_test

import (
	"maps"
	"net/http"
	"testing"
	"time"

	"tapline/testenv/apitest"
	"tapline/testenv/pagetest"
)

func TestAVerdictIsToldInPlainWords(t *testing.T) {
	t.Parallel()
	const home, away = "198.51.100.7", "203.0.113.9"
	type tap struct{ userAgent, address string }
	for name, c := range map[string]struct {
		taps   []tap
		wait   time.Duration
		report object
		says   []string
	}{
		"no tap": {says: []string{"Why did this install not match?", "none came from this device", "The App Store has none"}},
		"another address": {taps: []tap{{apitest.IPhone, away}},
			says: []string{"It came from another network address", "iCloud Private Relay"}},
		"another platform": {taps: []tap{{apitest.Android, home}},
			says: []string{"1 on another platform", "Its platform is Android, and the install", "5 min before"}},
		"too old": {taps: []tap{{apitest.IPhone, home}}, wait: 3 * time.Hour,
			says: []string{"1 too old", "It is past the window of 2 hours", "3 h before"}},
		"another system": {taps: []tap{{apitest.IPhone, home}}, report: object{"os_version": "12.0"},
			says: []string{"probably someone else", "The verdict gave it", "Differs: OS version"}},
		"an update": {taps: []tap{{apitest.IPhone, home}}, report: object{"install_state": "update"},
			says: []string{"because this was an update", "The fingerprint was not tried"}},
		"a match": {taps: []tap{{apitest.IPhone, home}}, says: []string{
			"Why did this install match?", "Credited to pears", "% likely to have brought the install", "the OS version agrees (×",
			"No other tap or install was seen at the address",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			n, account, owner := pagetest.Orchard(t, "ATTRIBUTION_LOW_ENTROPY_WINDOW_HOURS=2")
			for _, tap := range c.taps {
				n.Visitor().With("User-Agent", tap.userAgent).With("X-Forwarded-For", tap.address).Get("/r/orchard/pears")
			}
			n.Settle()
			n.Advance(max(c.wait, 5*time.Minute))
			report := object{"device_id": "phone", "os": "ios", "os_version": "18.1"}
			maps.Copy(report, c.report)
			id := account.SDK.With("X-Forwarded-For", home).Post("app-installs", report).Want(http.StatusOK).Field("install_id")
			owner.Get("/dashboard/orchard/installs/"+id).Says(http.StatusOK, c.says...).Omits(home, away)
		})
	}
}
