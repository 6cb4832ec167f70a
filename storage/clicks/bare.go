package clicks

import (
	"strings"

	"tapline/storage"
)

// A click's lang and referrer say as little about a person as its country, and
// so outlast an erasure and are rolled up. That holds only while they are bare.

const maxHost = 300 // bytes

// BareLang returns the primary tag of the first entry of an Accept-Language
// header or a locale, in lower case: "pt" for "pt_BR". Anything else gives nothing.
func BareLang(text storage.Text) storage.Text {
	tag := string(text)
	if end := strings.IndexAny(tag, "-_,;"); end >= 0 {
		tag = tag[:end]
	}
	tag = strings.ToLower(strings.TrimSpace(tag))
	if len(tag) < 2 || len(tag) > 3 || strings.ContainsFunc(tag, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return ""
	}
	return storage.Text(tag)
}

// BareReferrer returns the origin of an address, with no user, path or query,
// or its host if it has no scheme. Anything else gives nothing.
func BareReferrer(address storage.Text) storage.Text {
	var scheme string
	// The last is how Chrome names an app.
	for _, known := range []string{"https://", "http://", "android-app://"} {
		if strings.HasPrefix(string(address), known) {
			scheme = known
		}
	}
	rest := string(address[len(scheme):])
	authority := rest
	if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
		authority = rest[:end]
	}
	host := strings.ToLower(authority[strings.LastIndexByte(authority, '@')+1:])
	switch {
	case host == "" || len(host) > maxHost || strings.ContainsAny(host, " %&=;,"):
		return ""
	case scheme == "" && (!strings.Contains(host, ".") || strings.ContainsAny(authority, "@:")):
		return ""
	case host == rest: // nearly every tap, which should not allocate
		return address
	}
	return storage.Text(scheme + host)
}
