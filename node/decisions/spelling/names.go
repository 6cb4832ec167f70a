package spelling

import (
	"slices"
	"strings"
)

// AdTo has one prefix where DecTog has two.
const (
	tagPrefix   = "dtg_" // of keys, and of the tags that Tapline adds to a URL
	paramPrefix = "dec_" // of the parameters that people add to a link
	adToPrefix  = "adto_"
)

// Alternatives of a regular expression, each for what stands before a name's underscore.
const (
	TagPrefixes = `dtg|adto`
	AllPrefixes = `dec|` + TagPrefixes
)

var tags = []string{"click", "l", "path", "nt"}

// DecTog returns the key of a query in DecTog's spelling. Any but one of AdTo's stays as it is.
func DecTog(key string) string {
	name, ok := strings.CutPrefix(key, adToPrefix)
	if !ok {
		return key
	} else if slices.Contains(tags, name) {
		return tagPrefix + name
	}
	return paramPrefix + name
}

// AdTo returns AdTo's name for a dtg_ or dec_ key of a query.
func AdTo(key string) string { return adToPrefix + key[len(tagPrefix):] }

// IsScheme reports whether a URL's scheme is that of the SDKs' development links, <scheme>://<username>/<slug>.
func IsScheme(scheme string) bool { return scheme == "dectog" || scheme == "adto" }
