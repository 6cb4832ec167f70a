package attribution

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"tapline/storage/clicks"
	"tapline/storage/installs"
)

const screenTolerance = 0.03

// compare scores a tap against an install.
func compare(install *installs.Install, tap *clicks.Linked) installs.Candidate {
	c := installs.Candidate{
		ClickID: tap.ID, Slug: tap.LinkSlug, ClickedAt: tap.ClickedAt, Signals: map[string]installs.Scored{},
	}
	score := func(name string, result installs.Comparison, agrees, differs int64) installs.Comparison {
		points := map[installs.Comparison]int64{installs.Agree: agrees, installs.Differ: differs}[result]
		c.Signals[name], c.Score = installs.Scored{Result: result, Points: points}, c.Score+points
		return result
	}
	model := score("model", compareText(install.DeviceModel, tap.DeviceModel), 40, 0) // another model is no candidate
	major := score("os_major", compareValues(install.OSMajor, tap.OSMajor), 15, -30)
	screen := score("screen", compareScreens(installShortSide(install), tapShortSide(tap)), 15, -40)
	score("language", compareText(install.Lang, tap.Lang), 10, -15)
	score("asn", compareValues(install.ASN, tap.ASN), 10, 0)

	// A carrier puts many phones behind one address.
	c.LowEntropy = isCellular(install) || model == installs.Missing && screen == installs.Missing

	c.Unscored = map[string]installs.Comparison{
		"os_minor":      installs.Missing,
		"text_size":     compareValues(install.TextSize, tap.TextSize),
		"dark_mode":     compareValues(install.DarkMode, tap.DarkMode),
		"high_contrast": compareValues(install.HighContrast, tap.HighContrast),
		"reduce_motion": compareValues(install.ReduceMotion, tap.ReduceMotion),
		"utc_offset":    compareValues(install.UTCOffsetMin, tap.UTCOffsetMin),
		"locale":        compareText(locale(string(install.Language)), locale(string(tap.AcceptLanguage))),
		"webview":       compareText(webView(string(install.WebUserAgent)), webView(string(tap.UserAgent))),
	}
	if major == installs.Agree {
		c.Unscored["os_minor"] = compareValues(install.OSMinor, tap.OSMinor)
	}
	return c
}

func comparison(known, same bool) installs.Comparison {
	switch {
	case !known:
		return installs.Missing
	case same:
		return installs.Agree
	}
	return installs.Differ
}

func compareText[T ~string](a, b T) installs.Comparison {
	return comparison(a != "" && b != "", a == b)
}

func compareValues[T comparable](a, b *T) installs.Comparison {
	known := a != nil && b != nil
	return comparison(known, known && *a == *b)
}

func compareScreens(install, tap float64) installs.Comparison {
	return comparison(install > 0 && tap > 0, math.Abs(install-tap) <= screenTolerance*install)
}

// A short side is in physical pixels, whichever way the phone is held. Zero is unknown.
func installShortSide(install *installs.Install) float64 {
	width, _ := strconv.ParseFloat(string(install.ScreenWidth), 32) // zero if it is no number
	height, _ := strconv.ParseFloat(string(install.ScreenHeight), 32)
	if side := min(width, height); !math.IsInf(side, 0) {
		return side
	}
	return 0
}

func tapShortSide(tap *clicks.Linked) float64 {
	if tap.ScreenWidth == nil || tap.ScreenHeight == nil || tap.PixelRatio == nil {
		return 0
	}
	return math.Round(float64(min(*tap.ScreenWidth, *tap.ScreenHeight)) * *tap.PixelRatio)
}

var (
	languageAndRegion = regexp.MustCompile(`^([a-z]{2,3})(?:[-_][a-z]{4})?[-_]([a-z]{2}|\d{3})\b`)
	webViewBuild      = regexp.MustCompile(` Build/([^;)]+); wv\).* Chrome/([\d.]+)`)
)

func locale(text string) string  { return joinGroups(languageAndRegion, strings.ToLower(text)) }
func webView(text string) string { return joinGroups(webViewBuild, text) }

func joinGroups(pattern *regexp.Regexp, text string) string {
	if groups := pattern.FindStringSubmatch(text); groups != nil {
		return strings.Join(groups[1:], " ")
	}
	return ""
}
