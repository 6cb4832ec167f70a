package routing

import (
	"cmp"
	"net/http"
	"strings"

	"tapline/node/decisions/spelling"
	"tapline/node/decisions/useragent"
	"tapline/storage"
	"tapline/storage/clicks"
)

const maxAcceptLanguage = 128

// Tap is all that routing knows of a request.
type Tap struct {
	Agent          useragent.Agent
	Query          Query
	AcceptLanguage string
	Language       string // its first primary tag
	Head           bool
	Speculative    bool // the browser guesses that the person will tap
	NoTrack        bool
	OptedOut       bool // of sharing with ad networks, by Global Privacy Control or Do Not Track
	LacksHints     bool // Chromium on a phone, which will name its model if asked

	// The caller fills these.
	Path    string // from Address.PathFor
	Now     storage.Time
	Network clicks.Network
	ClickID string
}

// ReadTap takes a request's method, headers and query, and useragent.Parse or a cache of it.
func ReadTap(method string, header http.Header, query Query, parse func(string) useragent.Agent) Tap {
	get := func(canonicalName string) string {
		if values := header[canonicalName]; len(values) > 0 {
			return values[0]
		}
		return ""
	}
	t := Tap{
		Agent: parse(get("User-Agent")), Query: query,
		AcceptLanguage: get("Accept-Language"), Head: method == http.MethodHead,
	}
	t.Language = useragent.Language(t.AcceptLanguage)
	t.NoTrack = spelling.NoTrack.Read(get) == "1" || query.Get("dtg_nt") == "1"
	t.OptedOut = len(query) > 0 && (get("Sec-Gpc") == "1" || get("Dnt") == "1") // with no query there is nothing to share
	purpose := strings.ToLower(get("Sec-Purpose") + get("Purpose") + get("X-Purpose") + get("X-Moz"))
	t.Speculative = strings.Contains(purpose, "prefetch") || strings.Contains(purpose, "prerender") ||
		strings.Contains(purpose, "preview")
	t.LacksHints = t.Agent.HidesModel && header["Sec-Ch-Ua-Model"] == nil &&
		header["Sec-Ch-Ua"] != nil && get("Sec-Ch-Ua-Mobile") == "?1"
	t.Agent.AddHints(get("Sec-Ch-Ua-Model"), get("Sec-Ch-Ua-Platform-Version"))
	if t.Agent.MacSafari && query.Get("_ipad") == "1" {
		t.Agent.BecomeIPad()
	}
	return t
}

// Click is the row of a tap that counts, but for its referrer and bot score.
func (l *Link) Click(t *Tap, d *Decision) clicks.Tap {
	click := clicks.Tap{
		ID: t.ClickID, AccountID: l.AccountID, ClickedAt: t.Now,
		LinkSeq: l.Seq, LinkSlug: l.Slug, LinkKind: l.Kind, Source: clicks.Web,
		Lang:           storage.Text(t.Language),
		AcceptLanguage: storage.Text(storage.Cut(strings.ToValidUTF8(t.AcceptLanguage, ""), maxAcceptLanguage)),
		Network:        t.Network,
	}
	t.Agent.Describe(&click)
	l.Describe(&click, t)
	noteRule(&click, &d.variant.rule)
	return click
}

// Describe gives a click what its link and its URL say, whether a browser or the app opened that.
// Of the tap it reads the query and the path.
func (l *Link) Describe(click *clicks.Tap, t *Tap) {
	click.LinkParams, click.ForwardedQuery = LinkParams(t.Query.Get, &l.Link, l.App), l.storedQuery(t)
	click.ForwardedQuery = cmp.Or(l.carried.settings, click.ForwardedQuery)
	click.LinkParams.DeepLink = cmp.Or(click.LinkParams.DeepLink, pathRoute(t.Path))
	for i, field := range utmFields(&click.UTM) {
		*field = l.utmValue(t, i)
	}
	click.LinkParams.Network = string(clicks.NetworkOfClickID(t.Query.Get, click.UTMSource))
	if len(t.Query) > 0 && !t.OptedOut {
		click.AdClicks = clicks.AdClicksIn(t.Query.Get)
	}
	Fit(click, &l.Link, MaxVisitorText)
}
