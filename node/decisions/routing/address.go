package routing

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tapline/storage/links"
)

// Form is the way that a URL names a link.
type Form string

// A form is also the route that its taps are logged and measured under.
const (
	NoLink    Form = ""
	HostRoot  Form = "/" // an account's host, with no slug
	HostForm  Form = "/:slug"
	PathForm  Form = "/r/:username/:slug"
	QueryForm Form = "/?user=:username/:slug"
)

// Address is the link that a URL names.
type Address struct {
	Form     Form
	Username string // in lower case
	Slug     string // as typed, less stray characters; "" if no link could have it
	Image    string // png or svg, if the URL asks for the link's QR code
	Path     string // what follows the slug, escaped, for a link that forwards it
	// NeedsPath says that the path is no stray text, so that only such a link answers.
	NeedsPath bool
}

// Fits reports whether a link with the address's slug answers there. It is filled from its template.
func (a Address) Fits(link *links.Link) bool { return !a.NeedsPath || link.ForwardsPath() }

// PathFor is the path that a link forwards, or "".
func (a Address) PathFor(link *links.Link) string {
	if !link.ForwardsPath() {
		return ""
	}
	return a.Path
}

// RouteFor is the deep link that the address gives a link, or "".
func (a Address) RouteFor(link *links.Link) string { return pathRoute(a.PathFor(link)) }

// ReadURL returns the link that a visitor's URL names, and its query, mended if it was mangled.
// The owner is the account whose host it is on, or "". A custom domain has no query form, and
// knows no other account's links.
func ReadURL(owner string, custom bool, u *url.URL) (Address, Query) {
	path, query := strings.TrimPrefix(cmp.Or(u.RawPath, u.EscapedPath()), "/"), ReadQuery(u.RawQuery)
	first, rest, _ := strings.Cut(path, "/")
	at := Address{Form: HostForm, Username: owner}
	switch {
	case path == "" && !custom && strings.Contains(query.Get("user"), "/"):
		path, query = cutQueryForm(query)
		at.Form = QueryForm
		at.Username, path = cutUsername(path)
	case strings.EqualFold(first, "r") && strings.Contains(rest, "/"):
		at.Form = PathForm
		at.Username, path = cutUsername(rest)
	case owner == "":
		return Address{}, query
	case path == "":
		return Address{Form: HostRoot, Username: owner}, query
	}
	path, query = cutGluedQuery(path, query)
	if before, stray := cutStrayQuery(path); before != path && len(path)+len(u.RawQuery) <= maxMended {
		path, query = before, stray.under(query) // a page that reloads with the mended query sends both
	}
	if at = at.naming(path); custom && at.Form != NoLink && at.Username != owner {
		return Address{Form: HostForm, Username: owner}, query // no link has the empty slug
	}
	return at, query
}

// ReadEnding is ReadURL for what someone would add to a link's URL: a query, with a /path before it or not.
func ReadEnding(text string) (Address, Query) {
	if !strings.HasPrefix(text, "/") {
		return Address{}, ReadQuery(text)
	}
	path, query, _ := strings.Cut(text, "?")
	return ReadURL("account", false, &url.URL{RawPath: "/slug" + escapeStrayPercents(path), RawQuery: query})
}

// ParseURL is url.Parse for a link that was pasted or saved. As a browser does, it accepts a stray %.
// An & that was escaped by its number does not begin the fragment.
func ParseURL(text string) (*url.URL, error) {
	text, _, _ = strings.Cut(strings.ReplaceAll(text, "&#", "&%23"), "#")
	address, query, _ := strings.Cut(text, "?")
	return url.Parse(escapeStrayPercents(address) + "?" + query)
}

// cutQueryForm returns "username/slug" as a path, and makes pairs of a query that was added to it with a ?.
func cutQueryForm(query Query) (path string, mended Query) {
	i := slices.IndexFunc(query, func(p pair) bool { return p.key == "user" })
	name, _, found := strings.Cut(query[i].value, "?")
	if found {
		_, added, plain := strings.Cut(query[i].raw, "?")
		if !plain {
			added = query[i].value[len(name)+1:]
		}
		query = slices.Concat(query[:i], Query{newPair("user", name)}, ReadQuery(added), query[i+1:])
	}
	return (&url.URL{Path: name}).EscapedPath(), query
}

func cutUsername(path string) (username, rest string) {
	username, rest, _ = strings.Cut(path, "/")
	return strings.ToLower(unescapePath(username)), rest
}

// naming fills in what "slug/more", still escaped, names.
func (a Address) naming(path string) Address {
	segment, more, _ := strings.Cut(unescapePath(path), "/")
	if tail := strings.TrimLeftFunc(segment, inSlug); isStray(tail) {
		a.Slug = segment[:len(segment)-len(tail)]
	}
	if more == "qr.png" || more == "qr.svg" {
		a.Image = strings.TrimPrefix(more, "qr.")
		return a
	}
	a.NeedsPath = !isStray(more)
	if a.Slug != "" && a.Slug == segment && (a.NeedsPath || strings.ContainsFunc(more, unicode.IsLetter)) {
		_, escaped, _ := strings.Cut(path, "/")
		a.Path = CleanPath(escaped)
	}
	if a.NeedsPath && a.Path == "" {
		return Address{}
	}
	return a
}

func unescapePath(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

func inSlug(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_' || r == '-'
}

// isStray reports whether text could be the rest of a sentence that a link was
// pasted into: punctuation, spaces, emoji, or a script that puts no space after a word.
func isStray(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r == utf8.RuneError || unicode.IsDigit(r) || unicode.IsLetter(r) &&
			!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lm)
	})
}

// ReadSlug reads a slug that an app reports, as forgivingly as a tap's.
func ReadSlug(text string) Address {
	path, _ := cutStrayQuery(strings.Replace(text, "?", "%3F", 1))
	return Address{}.naming(path)
}

// TypedSlug is a slug less what follows it, or "" if no link could have it.
func TypedSlug(text string) string { return ReadSlug(text).Slug }
