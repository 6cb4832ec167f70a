package attribution

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"tapline/node/decisions/devices"
	"tapline/node/decisions/useragent"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// This file reads each trait from an install and from a tap.

func comparison(known, same bool) installs.Comparison {
	switch {
	case !known:
		return installs.Missing
	case same:
		return installs.Agree
	}
	return installs.Differ
}

func sameAs(ofTap func(*clicks.Linked) string) func(string, *installs.Install, *clicks.Linked) installs.Comparison {
	return func(value string, _ *installs.Install, tap *clicks.Linked) installs.Comparison {
		other := ofTap(tap)
		return comparison(other != "", other == value)
	}
}

func modelOf(install *installs.Install) string { return devices.ReadModel(install.DeviceModel).Key }

func compareModels(_ string, install *installs.Install, tap *clicks.Linked) installs.Comparison {
	return devices.ReadModel(install.DeviceModel).Compare(devices.ReadModel(tap.DeviceModel))
}

func majorOf(install *installs.Install) string { return digits(install.OSMajor) }

func minorOf(install *installs.Install) string { return digits(install.OSMinor) }

func compareMajors(value string, _ *installs.Install, tap *clicks.Linked) installs.Comparison {
	return comparison(tap.OSMajor != nil, digits(tap.OSMajor) == value)
}

func compareMinors(value string, _ *installs.Install, tap *clicks.Linked) installs.Comparison {
	return comparison(tap.OSMinor != nil, digits(tap.OSMinor) == value)
}

// frozenOf tells the devices that can be behind a frozen version from those that cannot.
func frozenOf(install *installs.Install) string {
	if install.OSMajor == nil {
		return ""
	}
	allows := func(frozen useragent.Frozen) bool { return frozen.Allows(*install.OSMajor, install.OSMinor) }
	return strconv.FormatBool(allows(6) || allows(7))
}

func compareFrozen(_ string, install *installs.Install, tap *clicks.Linked) installs.Comparison {
	frozen, isFrozen := useragent.FrozenIOS(&tap.Tap)
	return comparison(isFrozen, isFrozen && frozen.Allows(*install.OSMajor, install.OSMinor))
}

// shortSide is in physical pixels, whichever way the phone is held.
func shortSide(install *installs.Install) string {
	width, _ := strconv.ParseFloat(string(install.ScreenWidth), 32) // zero if it is no number
	height, _ := strconv.ParseFloat(string(install.ScreenHeight), 32)
	if side := min(width, height); side > 0 && !math.IsInf(side, 0) {
		return strconv.FormatFloat(side, 'f', 0, 32)
	}
	return ""
}

// A page knows its screen only to a whole CSS pixel, which is up to this many physical ones.
const screenTolerance = 4

func compareScreens(value string, _ *installs.Install, tap *clicks.Linked) installs.Comparison {
	if tap.ScreenWidth == nil || tap.ScreenHeight == nil || tap.PixelRatio == nil {
		return installs.Missing
	}
	side, _ := strconv.ParseFloat(value, 32) // shortSide wrote it
	tapSide := float64(min(*tap.ScreenWidth, *tap.ScreenHeight)) * *tap.PixelRatio
	return comparison(tapSide > 0, math.Abs(side-tapSide) <= screenTolerance)
}

var (
	regionTag    = regexp.MustCompile(`^(?i)[a-z]{2,3}(?:[-_][a-z]{4})?[-_]([a-z]{2}|\d{3})\b`)
	webViewBuild = regexp.MustCompile(` Build/([^;)]+); wv\).* Chrome/([\d.]+)`)
)

func region(languages storage.Text) string { return strings.ToLower(joinGroups(regionTag, languages)) }

func webView(userAgent storage.Text) string { return joinGroups(webViewBuild, userAgent) }

func joinGroups(pattern *regexp.Regexp, text storage.Text) string {
	if groups := pattern.FindStringSubmatch(string(text)); groups != nil {
		return strings.Join(groups[1:], " ")
	}
	return ""
}

func digits(n *int64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatInt(*n, 10)
}

func compareSettings[T comparable](a, b *T) installs.Comparison {
	known := a != nil && b != nil
	return comparison(known, known && *a == *b)
}
