package spelling

import (
	"regexp"
	"strings"
)

// KeyPrefixes begin the API keys: Tapline's own and DecTog's, and those adopted from AdTo.
var KeyPrefixes = []string{tagPrefix, adToPrefix}

// KeyKind is what an API key's text says that it is for.
type KeyKind string

// NoKey is the kind of any other text.
const (
	NoKey      KeyKind = ""
	AccountKey KeyKind = "account"
	SDKKey     KeyKind = "pub"
	SiteKey    KeyKind = "site"
)

var keyShape = regexp.MustCompile(`^(?:` + TagPrefixes + `)_(?:(pub|site)_)?[0-9a-f]{32}$`)

// KindOfKey reads a key of either spelling.
func KindOfKey(key string) KeyKind {
	parts := keyShape.FindStringSubmatch(key)
	if parts == nil {
		return NoKey
	} else if parts[1] == "" {
		return AccountKey
	}
	return KeyKind(parts[1])
}

// IsAdToKey reports whether AdTo made a key.
func IsAdToKey(key string) bool { return strings.HasPrefix(key, adToPrefix) }

// StartOfKey is what lists show of a key of any kind: its prefix and 8 digits.
func StartOfKey(key string) string { return key[:strings.LastIndexByte(key, '_')+1+8] }
