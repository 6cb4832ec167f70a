package attribution

import (
	"slices"
	"testing"

	"tapline/storage"
)

func TestABusyPrivateRelayAddressIsNoClickStorm(t *testing.T) {
	for browser, want := range map[storage.Text]bool{"Safari": false, "Chrome": true} {
		f := playInstall()
		tap := f.Signals[0].Click
		tap.DeviceType, tap.Browser, tap.ASN = "ios", browser, new(int64(13335))
		if v := Screen(f, Match(f), CountLimit); slices.Contains(v.FraudFlags, ClickStormIP) != want {
			t.Errorf("%s has the flags %v", browser, v.FraudFlags)
		}
	}
}
