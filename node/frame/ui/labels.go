package ui

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

var irregularLabels = map[string]string{
	"ios": "iOS", "wifi": "Wi-Fi", "vpn": "VPN", "ok": "OK",
	"os": "OS", "os_version": "OS version", "os_major": "OS version", "asn": "Network provider",
	"lang": "Language", "cta": "Button", "ltv": "LTV", "adgroup": "Ad group", "clipboard": "Copied link",
	"revenuecat": "RevenueCat",
	"utm_source": "UTM source", "utm_medium": "UTM medium", "utm_campaign": "UTM campaign",
	"utm_term": "UTM term", "utm_content": "UTM content",
	"apple_search_ads": "Apple Search Ads", "tiktok": "TikTok", "youtube": "YouTube",
	"install_velocity_ip": "Install velocity", "click_storm_ip": "Click storm",
	"signing_cert_mismatch": "Certificate mismatch", "stale_meta": "Stale Meta referrer",
	"agree": "Agrees", "mismatch": "Differs", "missing": "Unknown",
}

// Label returns one of Tapline's own identifiers as people read it.
func Label(name string) string {
	return cmp.Or(irregularLabels[strings.ToLower(name)], Capital(strings.ReplaceAll(name, "_", " ")))
}

// Unlabel returns the identifier that has a label.
func Unlabel(text string) string {
	for name, label := range irregularLabels {
		if strings.EqualFold(label, text) {
			return name
		}
	}
	return strings.ToLower(strings.ReplaceAll(text, " ", "_"))
}

// MatchSourceName is Label for what tied an install to its tap. "Referrer" alone could be a site or a person too.
func MatchSourceName(source string) string {
	if source == "referrer" {
		return "Store referrer"
	}
	return Label(source)
}

// Capital returns text with its first letter in upper case.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Span is a length of time, in its largest unit that has at least two.
func Span(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < 2*time.Minute:
		return fmt.Sprintf("%d s", d/time.Second)
	case d < 2*time.Hour:
		return fmt.Sprintf("%d min", d/time.Minute)
	case d < 2*day:
		return fmt.Sprintf("%d h", d/time.Hour)
	}
	return fmt.Sprintf("%d days", d/day)
}
