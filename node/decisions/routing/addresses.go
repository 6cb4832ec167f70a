package routing

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

// WebHost returns the lower-case host of an http or https URL, and "" for any
// other text.
func WebHost(text string) string {
	// Browsers accept a stray % after the host, and Go does not.
	parsed, err := url.Parse(strings.ReplaceAll(text, "%", "%25"))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" ||
		strings.ContainsFunc(text, unicode.IsControl) || strings.ContainsAny(parsed.Host, `%<>"`) {
		return ""
	}
	return strings.ToLower(parsed.Hostname())
}

// CleanRoute removes a route's leading slashes, and reports whether it is safe
// inside an intent URL.
func CleanRoute(text string) (route string, ok bool) {
	route = strings.TrimLeft(strings.TrimSpace(text), "/")
	return route, utf8.RuneCountInString(route) <= 512 && !strings.ContainsFunc(route, func(r rune) bool {
		return r == ':' || r == '#' || r == ';' || unicode.IsSpace(r) || unicode.IsControl(r)
	})
}
