package clicks

import (
	"regexp"
	"strings"

	"tapline/storage"
)

// The parameters by which ad networks know a tap again.
const (
	FBCLID = "fbclid"
	TTCLID = "ttclid"
	GCLID  = "gclid"
	// On iOS, Google gives one of these in place of a gclid.
	GBRAID = "gbraid"
	WBRAID = "wbraid"
)

// TikTok's can be this long. The shape leaves out a macro that was never filled in, such as __CLICKID__.
const longestAdClick = 1000

var adClickShape = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.~-]*$`)

// AdClicksIn returns what a tap keeps of a query's ad click ids: a query of those alone.
func AdClicksIn(get func(key string) string) storage.Text {
	var pairs []string
	for _, key := range [...]string{FBCLID, TTCLID, GCLID, GBRAID, WBRAID} {
		if id := get(key); id != "" && len(id) <= longestAdClick && adClickShape.MatchString(id) {
			pairs = append(pairs, key+"="+id)
		}
	}
	return storage.Text(strings.Join(pairs, "&"))
}

// AdClick returns the id that came with the tap under a parameter, or "".
func (t *Tap) AdClick(key string) string {
	for pair := range strings.SplitSeq(string(t.AdClicks), "&") {
		if id, found := strings.CutPrefix(pair, key+"="); found {
			return id
		}
	}
	return ""
}
