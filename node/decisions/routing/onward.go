package routing

import (
	"cmp"
	"slices"
	"strings"

	"tapline/node/decisions/useragent"
)

// ScanURL is the link as a visitor opened it, for their phone to open again, in at most limit bytes.
func (l *Link) ScanURL(t *Tap, limit int) string { return l.onward(t, nil, limit) }

// CopiedURL is what a page puts on the pasteboard, for the app to read after its install.
func (l *Link) CopiedURL(t *Tap, limit int) string {
	return l.onward(t, Query{newPair("dtg_click", t.ClickID)}.forBothSDKs(), limit)
}

// onward has the tags, and then as much as fits of what the visitor added to the link.
func (l *Link) onward(t *Tap, tags Query, limit int) string {
	address := l.withTapsPath(t, limit-len(tags.after("")))
	own := t.Query.withoutPlumbing(l.Account.Username).within(limit - len(tags.after(address)))
	return append(tags, own...).after(address)
}

// PrintedURL is a link's address with the parameters of a request for its QR code, less those that say how to draw it.
func PrintedURL(address, username string, asked Query, drawing ...string) string {
	return asked.without(drawing...).withoutPlumbing(username).after(address)
}

// CampaignPairs returns the parameters that begin with utm_, dec_ or adto_.
func (q Query) CampaignPairs() Query {
	return slices.DeleteFunc(slices.Clone(q), func(p pair) bool {
		return !strings.HasPrefix(p.key, "utm_") && !strings.HasPrefix(p.key, "dec_")
	})
}

// AppReadsPasteboard reports whether the iOS app looks for a copied link.
func (l *Link) AppReadsPasteboard() bool {
	return switchOr(l.app.ReadClipboard, l.readsPasteboard || l.tapToStore || l.interstitial)
}

// Store returns the platform whose store the destination is in, if it is in one.
func (d *Decision) Store() (platform useragent.Class, ok bool) {
	if d.to != nil && d.to.kind == appStore {
		return useragent.IOS, true
	}
	return useragent.Android, d.to != nil && d.to.kind == androidStore
}

// withoutPlumbing leaves out what belongs to one request or one click. The next tap is a new one.
func (q Query) withoutPlumbing(username string) Query {
	return slices.DeleteFunc(q.without("", "_ch", "_ipad", "_ref", "dtg_click", "dtg_l"), func(p pair) bool {
		return p.key == "user" && strings.HasPrefix(strings.ToLower(p.value), username+"/")
	})
}

// importance is lowest for what the phone could least do without: where it goes, then what it is counted under.
func importance(p pair) int {
	switch {
	case p.key == "dtg_nt":
		return 0
	case p.key == "dec_deeplink":
		return 1
	case p.key == "dec_referrer", strings.HasPrefix(p.key, "dec_redirect"):
		return 2
	case strings.HasPrefix(p.key, "utm_"), strings.HasPrefix(p.key, "dec_"):
		return 3
	}
	return 4
}

// within returns the pairs that fit in room bytes, in their order. The important ones are taken first, and among
// equals the short ones. None is cut, since half a value is a wrong one.
func (q Query) within(room int) (kept Query) {
	order := make([]int, len(q))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(importance(q[a])-importance(q[b]), len(q[a].raw)-len(q[b].raw))
	})
	fits := make([]bool, len(q))
	for _, i := range order {
		if size := 1 + len(q[i].raw); size <= room {
			fits[i], room = true, room-size
		}
	}
	for i, p := range q {
		if fits[i] {
			kept = append(kept, p)
		}
	}
	return kept
}

func (q Query) after(address string) string {
	if len(q) == 0 {
		return address
	}
	return address + "?" + q.String()
}
