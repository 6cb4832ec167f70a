package reports

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"tapline/node/decisions/useragent"
	"tapline/node/frame/ui"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// signalOrder has what the fingerprint compares. Only a verdict that was decided by points has asn.
var signalOrder = []string{
	"model", "screen", "os_major", "os_minor", "os_frozen", "webview", "language", "locale", "asn",
}

var signalNames = map[string]string{
	"os_minor": "Minor OS version", "os_frozen": "Frozen iOS version", "webview": "Web view's build",
	"locale": "Region",
}

func signalName(signal string) string { return cmp.Or(signalNames[signal], ui.Label(signal)) }

// signalsIn returns those that were compared, in the order of the pages.
func signalsIn(compared map[string]installs.Scored) []string {
	return slices.SortedFunc(maps.Keys(compared), compareSignalOrder)
}

func compareSignalOrder(a, b string) int {
	return cmp.Or(cmp.Compare(slices.Index(signalOrder, a), slices.Index(signalOrder, b)), cmp.Compare(a, b))
}

type comparedSignal struct {
	Name, Install, Tap string
	Result             installs.Comparison
	Weight             string // a factor, or points
}

// compareSignals puts the values beside each result. The tap is nil once retention has taken it.
func compareSignals(
	v *ui.Visit, install installs.Install, tap *clicks.Linked, compared map[string]installs.Scored,
) (rows []comparedSignal) {
	tap = cmp.Or(tap, &clicks.Linked{})
	version := minorVersion(install.OSMajor, install.OSMinor)
	locale, _, _ := strings.Cut(string(tap.AcceptLanguage), ",")
	values := map[string][2]string{
		"model":     {ui.ModelName("", string(install.DeviceModel)), ui.ModelName("", string(tap.DeviceModel))},
		"screen":    {installScreen(install), tapScreen(tap)},
		"os_major":  {optional("%d", install.OSMajor), optional("%d", tap.OSMajor)},
		"os_minor":  {version, minorVersion(tap.OSMajor, tap.OSMinor)},
		"os_frozen": {version, frozenVersion(tap)},
		"language":  {string(install.Lang), string(tap.Lang)},
		"locale":    {strings.ReplaceAll(string(install.Language), "_", "-"), locale},
	}
	if v.CanEdit() {
		values["asn"] = [2]string{optional("AS%d", install.ASN), optional("AS%d", tap.ASN)}
	}
	for _, signal := range signalsIn(compared) {
		scored := compared[signal]
		weight := factorInWords(scored.Factor)
		if scored.Points != 0 {
			weight = fmt.Sprintf("%+d", scored.Points)
		}
		rows = append(rows, comparedSignal{signalName(signal), values[signal][0], values[signal][1], scored.Result, weight})
	}
	return rows
}

func minorVersion(major, minor *int64) string {
	return optional("%d", major) + optional(".%d", minor)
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

func frozenVersion(tap *clicks.Linked) string {
	if minor, isFrozen := useragent.FrozenIOS(&tap.Tap); isFrozen {
		return fmt.Sprintf("18.%d, or 26 and later", minor)
	}
	return ""
}
