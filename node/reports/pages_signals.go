package reports

import (
	"cmp"
	"fmt"
	"math"

	"tapline/node/frame/ui"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// scoredSignals are those that the fingerprint scores, the strongest first.
var scoredSignals = []string{"model", "screen", "os_major", "language", "asn"}

// compareSignals puts the values beside each result. The tap is nil once retention has taken it.
func compareSignals(
	v *ui.Visit, install installs.Install, tap *clicks.Linked, scored map[string]installs.Scored,
) (rows []comparedSignal) {
	tap = cmp.Or(tap, &clicks.Linked{})
	values := map[string][2]string{
		"model":    {ui.ModelName("", string(install.DeviceModel)), ui.ModelName("", string(tap.DeviceModel))},
		"screen":   {installScreen(install), tapScreen(tap)},
		"os_major": {optional("%d", install.OSMajor), optional("%d", tap.OSMajor)},
		"language": {string(install.Lang), string(tap.Lang)},
	}
	if v.CanEdit() {
		values["asn"] = [2]string{optional("AS%d", install.ASN), optional("AS%d", tap.ASN)}
	}
	for _, name := range scoredSignals {
		rows = append(rows, comparedSignal{name, values[name][0], values[name][1], scored[name]})
	}
	return rows
}

func optional(format string, n *int64) string {
	if n == nil {
		return ""
	}
	return fmt.Sprintf(format, *n)
}

func installScreen(install installs.Install) string {
	if install.ScreenWidth == "" || install.ScreenHeight == "" {
		return ""
	}
	return fmt.Sprintf("%s×%s", install.ScreenWidth, install.ScreenHeight)
}

// tapScreen is in physical pixels, as an install's is.
func tapScreen(tap *clicks.Linked) string {
	if tap.ScreenWidth == nil || tap.ScreenHeight == nil || tap.PixelRatio == nil {
		return ""
	}
	physical := func(side *int64) float64 { return math.Round(float64(*side) * *tap.PixelRatio) }
	return fmt.Sprintf("%.0f×%.0f", physical(tap.ScreenWidth), physical(tap.ScreenHeight))
}
