package attribution

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/node/decisions/spelling"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

// Mention is what some text says of one of the account's links. Any part can be empty.
type Mention struct {
	ClickID, Slug string
	Path          string `json:",omitempty"` // that followed the slug
	Firebase      bool   `json:"-"`          // it is a long link, whose query says the rest
}

// Signal is a click id that came with an install, and what is stored about it.
type Signal struct {
	Method storage.Text
	Mention

	IssuedAt storage.Time      // from the id, and zero if the id is not ours
	Click    *clicks.Linked    // nil if unknown
	Holder   *installs.Install // another install that holds the click
	Link     *links.Link       // that Slug names, with its template; needed only for an unknown click
}

const tagStart = `\b(?:` + spelling.TagPrefixes + `)_`

var (
	plainTag = regexp.MustCompile(`(?:` + spelling.TagPrefixes + `)_(?:click|l)=`)
	clickTag = regexp.MustCompile(tagStart + `click=([^&#\s"']{1,128})`)
	linkTag  = regexp.MustCompile(tagStart + `l=([^&#\s"']+)`)
	pathTag  = regexp.MustCompile(tagStart + `path=([^&#\s"']+)`)
	slugOnly = regexp.MustCompile(`^[A-Za-z0-9_-]{1,128}$`)

	appScheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*$`)
	webScheme = regexp.MustCompile(`(?i)^https?$`)
)

// Signals returns those of a report that name a click, in the ladder's order.
func Signals(username string, report installs.Signals, pasted Mention) []Signal {
	var signals []Signal
	add := func(method storage.Text, mention Mention) {
		if mention.ClickID != "" {
			signals = append(signals, Signal{Method: method, Mention: mention})
		}
	}
	add(ByReferrer, readTags(username, string(report.InstallReferrer)))
	add(ByClipboard, pasted)
	add(ByMeta, readTags(username, string(report.MetaReferrer)))
	return signals
}

func readTags(username, text string) (mention Mention) {
	// Some stores hand the referrer over as they got it, still encoded.
	for range mostEncodings {
		if plainTag.MatchString(fromFirst("_click=", text)) || plainTag.MatchString(fromFirst("_l=", text)) {
			break
		}
		text = unescape(text)
	}
	if tag := clickTag.FindStringSubmatch(fromFirst("_click=", text)); tag != nil {
		mention.ClickID = tag[1]
	}
	if tag := linkTag.FindStringSubmatch(fromFirst("_l=", text)); tag != nil {
		mention.Slug = slugOf(username, unescape(tag[1]))
	}
	if tag := pathTag.FindStringSubmatch(fromFirst("_path=", text)); tag != nil {
		mention.Path = routing.CleanPath(unescape(tag[1]))
	}
	return mention
}

// fromFirst leaves out the text before the first tag that could have this ending, which a pattern would read slowly.
func fromFirst(ending, text string) string {
	at := strings.Index(text, ending)
	if at < 0 {
		return ""
	}
	return text[max(0, at-len(spelling.TagPrefixes)):] // more than any one prefix
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}

// slugOf reads <username>/<slug>, and ignores any further segments.
func slugOf(username, path string) string {
	parts := strings.Split(path, "/")
	if len(parts) > 1 && strings.EqualFold(parts[0], username) && slugOnly.MatchString(parts[1]) {
		return parts[1]
	}
	return ""
}

// Hosts are a deployment's host names.
type Hosts interface {
	// Owner returns the account whose subdomain or custom domain a host is, or "".
	Owner(host string) (username string, custom bool)
	IsShared(host string) bool
}

// ReadPasted returns nothing unless text is a link of the account on these hosts.
func ReadPasted(h Hosts, username, text string) Mention {
	mention, _ := ReadOpened(h, username, text)
	return mention
}

// ReadOpened is ReadPasted that also returns the link's query.
func ReadOpened(h Hosts, username, text string) (Mention, routing.Query) {
	if scheme, route, _ := strings.Cut(text, "://"); appScheme.MatchString(scheme) && !webScheme.MatchString(scheme) {
		text = scheme + ":" + route // a screen's name need not be a valid host
	}
	pasted, err := routing.ParseURL(text)
	if err != nil || pasted.Scheme == "" {
		return Mention{}, nil
	}
	var query routing.Query
	mention := readTags(username, pasted.RawQuery)
	owner, custom := h.Owner(pasted.Host)
	switch {
	case pasted.Scheme != "http" && pasted.Scheme != "https":
		query = routing.ParseQuery(pasted.RawQuery)
		if mention.Slug == "" && spelling.IsScheme(pasted.Scheme) {
			mention.Slug = slugOf(username, pasted.Opaque)
		}
	case custom && owner != username, owner == "" && !h.IsShared(pasted.Host):
		return Mention{}, nil
	default:
		var address routing.Address
		address, query = routing.ReadURL(owner, false, pasted)
		mention.ClickID = cmp.Or(readTags(username, query.String()).ClickID, mention.ClickID)
		if mention.Firebase = address.IsLong(query); mention.Firebase {
			address.Slug = routing.LongLinkSlug
		}
		mention.Slug, mention.Path = slugOf(username, address.Username+"/"+address.Slug), address.Path
	}
	if mention.Slug == "" {
		return Mention{}, nil
	}
	return mention, query
}
