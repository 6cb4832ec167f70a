package routing

import (
	"regexp"
	"strings"

	"tapline/storage"
	"tapline/storage/links"
)

const (
	// carriedTag holds a long link's query in an app URL, since the app may open before the click is stored.
	carriedTag = "dtg_long"
	// In bytes. An intent goes in a header, of which a proxy may take only 4 KB.
	maxCarriedTag = 2048
)

// carried is what a Branch long link has brought in its URL.
type carried struct {
	settings storage.JSON // as its click keeps them
	tag      string       // for an app URL, with its &; "" if it is too long
	query    string
}

// MayLeadTo reports whether anyone may send the link's visitors to a URL.
func (l *Link) MayLeadTo(url string) bool {
	return l.requested(&Tap{Query: Query{newPair("url", url)}}, "url") != nil
}

// Carrying returns the link as a long link's settings change it. The caller has checked their destinations,
// and gives the query that says them.
func (l *Link) Carrying(settings links.Settings, query string) *Link {
	long := Prepare(l.Account, l.Link.Carrying(settings), l.App, l.URL)
	long.forwardsQuery, long.carried = false, carried{settings: settings.AsQuery(), query: query}
	if tag := newPair(carriedTag, query).raw; len(tag) <= maxCarriedTag {
		long.carried.tag = tag + "&"
	}
	return long
}

// WholeURL is the canonical URL, with the query without which a long link would be another link.
func (l *Link) WholeURL() string {
	if l.carried.query == "" {
		return l.URL
	}
	return l.URL + "?" + l.carried.query
}

// LongQuery returns a long link's own query, from that of a URL that opened it.
func (q Query) LongQuery() Query {
	if carried := q.Get(carriedTag); carried != "" {
		return ParseQuery(carried)
	}
	return q
}

var gluedKey = regexp.MustCompile(`^(?:tags|alias|feature|stage|source)=`)

// cutGluedQuery mends the long link of an iPhone with tracking disabled, which drops the question mark.
func cutGluedQuery(path string, query Query) (string, Query) {
	if rest, isLong := strings.CutPrefix(path, links.BranchLongSlug); isLong && gluedKey.MatchString(rest) {
		return links.BranchLongSlug, append(ParseQuery(rest), query...)
	}
	return path, query
}
