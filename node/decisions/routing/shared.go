package routing

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"tapline/node/decisions/useragent"
	"tapline/storage"
)

// The limits by which AdTo's SDK reads a URL that opens the app, so that an install gets the same.
// Lengths are Dart's, in UTF-16.
const (
	maxSharedPairs = 20
	maxSharedKey   = 64
	maxSharedValue = 256
	maxSharedJSON  = 2048
)

// These name one person to an ad network or a mail tool, and are no data of a share's.
var isTrackingKey = regexp.MustCompile(`(?i)^(?:utm_.*|` + networkKey + `)$`).MatchString

// storedQuery is what a click keeps of the visitor's own parameters, for the app.
func (l *Link) storedQuery(t *Tap) storage.JSON {
	if l.forwardsQuery {
		return l.forwarded(t).object()
	} else if t.Agent.Class == useragent.Desktop { // no install follows it
		return ""
	}
	var own Query
	for _, p := range t.Query {
		if !l.isOurs(p) && !strings.HasPrefix(p.key, "utm_") {
			own = append(own, p)
		}
	}
	return own.shared().object()
}

// SharedQuery returns the data that a share added to a link, from a click's stored query, or "".
func SharedQuery(stored storage.JSON) storage.JSON {
	var values map[string]string
	if stored == "" || json.Unmarshal([]byte(stored), &values) != nil {
		return ""
	}
	var query Query
	for _, key := range slices.Sorted(maps.Keys(values)) {
		query = append(query, pair{key: key, value: values[key]})
	}
	return query.shared().object()
}

// shared keeps the first value of each key, whole or not at all.
func (q Query) shared() (kept Query) {
	size := len("{")
	for _, p := range q[:min(len(q), maxForwardedPairs)] {
		if p.key == "" || !fitsShare(p.key, maxSharedKey) || !fitsShare(p.value, maxSharedValue) ||
			kept.Has(p.key) || q.Get(p.key) != p.value || isTrackingKey(p.key) {
			continue
		}
		if size += units(p.key) + units(p.value) + len(`"":"",`); size > maxSharedJSON || len(kept) == maxSharedPairs {
			break
		}
		kept = append(kept, p)
	}
	return kept
}

func fitsShare(text string, most int) bool {
	return units(text) <= most && !strings.ContainsFunc(text, unicode.IsControl)
}

func units(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}
