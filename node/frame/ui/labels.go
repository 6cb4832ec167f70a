package ui

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"tapline/storage/reports"
)

var irregular = map[string]string{
	"ios": "iOS", "wifi": "Wi-Fi", "vpn": "VPN", "ok": "OK",
	"os": "OS", "os_version": "OS version", "os_major": "OS version", "asn": "Network provider",
	"lang": "Language", "cta": "Button", "ltv": "LTV", "adgroup": "Ad group", "clipboard": "Copied link",
	"utm_source": "UTM source", "utm_medium": "UTM medium", "utm_campaign": "UTM campaign",
	"utm_term": "UTM term", "utm_content": "UTM content",
	"install_velocity_ip": "Install velocity", "click_storm_ip": "Click storm",
	"signing_cert_mismatch": "Certificate mismatch", "stale_meta": "Stale Meta referrer",
	"agree": "Agrees", "mismatch": "Differs", "missing": "Unknown", reports.Organic: "Organic",
}

// Label returns one of Tapline's own identifiers as people read it.
func Label(name string) string {
	return cmp.Or(irregular[strings.ToLower(name)], Capital(strings.ReplaceAll(name, "_", " ")))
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

var iPhones = map[string]string{
	"12,1": "11", "12,3": "11 Pro", "12,5": "11 Pro Max", "12,8": "SE (2020)",
	"13,1": "12 mini", "13,2": "12", "13,3": "12 Pro", "13,4": "12 Pro Max",
	"14,4": "13 mini", "14,5": "13", "14,2": "13 Pro", "14,3": "13 Pro Max", "14,6": "SE (2022)",
	"14,7": "14", "14,8": "14 Plus", "15,2": "14 Pro", "15,3": "14 Pro Max",
	"15,4": "15", "15,5": "15 Plus", "16,1": "15 Pro", "16,2": "15 Pro Max",
	"17,3": "16", "17,4": "16 Plus", "17,1": "16 Pro", "17,2": "16 Pro Max", "17,5": "16e",
	"18,3": "17", "18,4": "Air", "18,1": "17 Pro", "18,2": "17 Pro Max",
}

// ModelName returns a stored model as people know it. Only iPhones have their
// marketing names; others keep their code, behind their maker.
func ModelName(manufacturer, model string) string {
	if number, ok := strings.CutPrefix(model, "iphone"); ok {
		return strings.TrimSpace("iPhone " + cmp.Or(iPhones[number], strings.TrimSpace(number)))
	} else if number, ok := strings.CutPrefix(model, "ipad"); ok {
		return "iPad" + number
	}
	words := strings.Fields(model)
	for i, word := range words {
		if words[i] = Capital(word); strings.Contains(word, "-") {
			words[i] = strings.ToUpper(word)
		}
	}
	if model != "" && !strings.HasPrefix(model, strings.ToLower(manufacturer)) {
		return Capital(manufacturer) + " " + strings.Join(words, " ")
	}
	return strings.Join(words, " ")
}
