package settings

import (
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"

	"tapline/storage"
)

func FuzzASettingIsRefusedOrMeansWhatItSays(f *testing.F) {
	for _, text := range []string{
		"7d", "65535d", "1h30m", "2027-01-15T08:30:00+01:00", " 10.0.0.0/8", "fe80::1%eth0", "::ffff:10.0.0.1",
		"flutter_dectog/1.2", "999999999.0.1",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var span Span
		if days, inDays := strings.CutSuffix(text, "d"); span.UnmarshalText([]byte(text)) == nil && inDays {
			if want, _ := strconv.ParseFloat(days, 64); time.Duration(span).Hours() != 24*want {
				t.Errorf("the span is %v", time.Duration(span))
			}
		}
		var moment Moment
		if want, err := storage.ParseTime(text); moment.UnmarshalText([]byte(text)) == nil && err == nil &&
			storage.Time(moment) != want {
			t.Errorf("the moment is %s, want %s", storage.Time(moment), want)
		}
		var network Network
		if network.UnmarshalText([]byte(text)) == nil {
			// A peer's address is unmapped before it is looked for.
			if prefix := netip.Prefix(network); !prefix.Contains(prefix.Masked().Addr().Unmap()) {
				t.Errorf("%s does not hold its own first address", prefix)
			}
		}
		var minimum SDKMinimum
		if minimum.UnmarshalText([]byte(text)) == nil {
			if _, ok := release(minimum.Version); !ok || !strings.HasSuffix(strings.TrimSpace(text), minimum.Version) {
				t.Errorf("the minimum is %+v", minimum)
			}
		}
	})
}
