package routing

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"tapline/node/decisions/useragent"
)

// destination is a URL in pieces. They are cut from the text and never decoded
// and rebuilt, which would lose order, repeats, bare keys and the choice of escapes.
type destination struct {
	kind     kind
	host     string // in lower-case ASCII
	address  string // all before the fragment
	query    Query
	fragment string // with its #
	untagged string // of a store: all before the tag's value
	referrer Query  // of an Android store: the owner's own pairs
	source   string // in words
}

// newDestination returns nil for anything but an http or https URL.
func newDestination(text, source string) *destination {
	host := WebHost(text)
	if host == "" {
		return nil
	}
	d := &destination{host: host, source: source}
	text, fragment, hasFragment := strings.Cut(text, "#")
	if hasFragment {
		d.fragment = "#" + escape(fragment)
	}
	text, query, hasQuery := strings.Cut(text, "?")
	scheme, text, _ := strings.Cut(text, "://")
	authority, path, hasPath := strings.Cut(text, "/")
	if ascii, err := idna.Lookup.ToASCII(host); err == nil && ascii != host {
		at := strings.LastIndexByte(authority, '@') + 1
		d.host, authority = ascii, authority[:at]+strings.Replace(strings.ToLower(authority[at:]), host, ascii, 1)
	}
	d.address = strings.ToLower(scheme) + "://" + escape(authority)
	if hasPath {
		d.address += "/" + escape(escapeStrayPercents(path))
	}
	if hasQuery {
		d.query = ParseQuery(query)
		d.address += "?" + escape(query)
	}
	if d.kind = kindOf(d.host); d.kind == appStore || d.kind == androidStore {
		d.makeStore(d.kind)
	}
	return d
}

// String is the URL with nothing added, or "" for nil.
func (d *destination) String() string {
	if d == nil {
		return ""
	}
	return d.address + d.fragment
}

// makeStore lets the tag replace `ct`, or join the pairs of `referrer`.
func (d *destination) makeStore(store kind) {
	key := "ct"
	if d.kind = store; store == androidStore {
		key = "referrer"
		d.referrer = ParseQuery(d.query.Get(key)).without("dtg_click", "dtg_l")
	}
	base, _, _ := strings.Cut(d.address, "?")
	d.untagged = base + d.query.without(key).With(key+"=")
}

// tagged is the URL as one tap gets it.
func (d *destination) tagged(l *Link, t *Tap) string {
	switch {
	case d.kind == appStore && t.Agent.Class == useragent.IOS:
		return d.untagged + "dtg_click%3D" + t.ClickID + d.fragment
	case d.kind == androidStore && t.Agent.Class == useragent.Android:
		return d.untagged + l.referrer(t, d.referrer) + d.fragment
	case d.kind == appStore || d.kind == androidStore:
		return d.String()
	}
	added := make(Query, 0, 8)
	if d.kind == tracker && l.app.MMPHandoff {
		added = append(added, newPair("clickid", t.ClickID))
		if l.app.MMPPartnerID != "" {
			added = append(added, newPair("pid", string(l.app.MMPPartnerID)))
		}
	} else if d.kind == web && l.appendsClickID {
		added = append(added, newPair("dtg_click", t.ClickID))
	}
	added = l.utm.under(l.forwarded(t)).under(added)
	added = slices.DeleteFunc(added, func(p pair) bool { return d.query.Has(p.key) })
	switch {
	case len(added) == 0:
		return d.String()
	case !strings.Contains(d.address, "?"):
		return d.address + "?" + added.String() + d.fragment
	case len(d.query) == 0 || strings.HasSuffix(d.address, "&"):
		return d.address + added.String() + d.fragment
	}
	return d.address + "&" + added.String() + d.fragment
}

// escape percent-encodes what a header cannot carry, as a browser would.
func escape(text string) string {
	unsafe := func(r rune) bool { return r <= ' ' || r >= 0x7f || r == '"' || r == '<' || r == '>' }
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	const hex = "0123456789ABCDEF"
	var escaped strings.Builder
	for _, b := range []byte(text) {
		if unsafe(rune(b)) {
			escaped.Write([]byte{'%', hex[b>>4], hex[b&15]})
		} else {
			escaped.WriteByte(b)
		}
	}
	return escaped.String()
}

// escapeStrayPercents is for paths, where many clients and servers refuse a %
// that begins no escape.
func escapeStrayPercents(text string) string {
	parts := strings.Split(text, "%")
	for i := 1; i < len(parts); i++ {
		if _, err := url.PathUnescape("%" + parts[i]); err != nil {
			parts[i] = "25" + parts[i]
		}
	}
	return strings.Join(parts, "%")
}
