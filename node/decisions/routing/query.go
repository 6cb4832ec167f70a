package routing

import (
	"net/url"
	"slices"
	"strings"

	"tapline/node/decisions/spelling"
	"tapline/storage/links"
)

// Query is a query string that keeps its order and its spelling.
type Query []pair

// A pair's key is in DecTog's spelling, even if its text has AdTo's.
type pair struct{ key, value, raw string }

func newPair(key, value string) pair {
	return pair{spelling.DecTog(key), value, key + "=" + escapeValue(value)}
}

// escapeValue avoids +, which not every reader takes for a space.
func escapeValue(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") }

// ParseQuery is as lenient as a browser: a semicolon or a stray % is text.
func ParseQuery(text string) (query Query) {
	for raw := range strings.SplitSeq(text, "&") {
		if raw != "" {
			key, value, _ := strings.Cut(raw, "=")
			query = append(query, pair{spelling.DecTog(Unescape(key)), Unescape(value), escape(raw)})
		}
	}
	return query
}

// Unescape decodes a key or a value, however it was encoded.
func Unescape(text string) string {
	plain, err := url.QueryUnescape(text)
	if err != nil {
		plain, _ = url.QueryUnescape(escapeStrayPercents(text)) // no bad escape is left
	}
	return strings.ToValidUTF8(plain, "\uFFFD")
}

// Get returns a key's first value.
func (q Query) Get(key string) string {
	for i := range q {
		if q[i].key == key {
			return q[i].value
		}
	}
	return ""
}

// GetAnyCase is Get for a key that people type.
func (q Query) GetAnyCase(key string) string {
	for i := range q {
		if strings.EqualFold(q[i].key, key) {
			return q[i].value
		}
	}
	return ""
}

// Has reports whether a key is there, even with no value.
func (q Query) Has(key string) bool {
	return slices.ContainsFunc(q, func(p pair) bool { return p.key == key })
}

func (q Query) String() string {
	var text strings.Builder
	for i := range q {
		if i > 0 {
			text.WriteByte('&')
		}
		text.WriteString(q[i].raw)
	}
	return text.String()
}

// With returns "?", the query, and encoded pairs after it. As a relative URL, it
// names the same link on whichever host and path the visitor used.
func (q Query) With(encoded string) string {
	if len(q) == 0 {
		return "?" + encoded
	}
	return "?" + q.String() + "&" + encoded
}

// forBothSDKs follows Tapline's own pairs with the same under AdTo's names. Each SDK reads only
// its own, and an app's versions in the field can have either.
func (q Query) forBothSDKs() Query {
	both := append(make(Query, 0, 2*len(q)), q...)
	for _, p := range q {
		both = append(both, pair{p.key, p.value, spelling.AdTo(p.raw)})
	}
	return both
}

func (q Query) without(keys ...string) Query {
	return slices.DeleteFunc(slices.Clone(q), func(p pair) bool { return slices.Contains(keys, p.key) })
}

// under returns a new query of q and then top, whose keys replace those of q.
func (q Query) under(top Query) (both Query) {
	for _, p := range q {
		if !top.Has(p.key) {
			both = append(both, p)
		}
	}
	return append(both, top...)
}

func utmQuery(utm links.UTM) (query Query) {
	for i, value := range utmFields(&utm) {
		if *value != "" {
			query = append(query, newPair(utmKeys[i], string(*value)))
		}
	}
	return query
}

// Add returns the query with one more pair, unless its value is empty.
func (q Query) Add(key, value string) Query {
	if value == "" {
		return q
	}
	return append(q, newPair(key, value))
}
