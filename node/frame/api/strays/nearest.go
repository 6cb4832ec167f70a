package strays

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Shorter names are parts of too many others, and two edits make one of any other.
const shortestName = 4

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func fold(name string) string { return separators.Replace(strings.ToLower(name)) }

// nearest returns the known name that a key is a slip for, else one that begins or ends as the key does, else "".
func nearest(key string, known []string) (meant string) {
	key = fold(key)
	allowed := 2
	if len(key) < shortestName {
		allowed = 1
	}
	for _, name := range known {
		if edits := levenshtein.ComputeDistance(key, fold(name)); edits <= allowed {
			meant, allowed = name, edits-1
		}
	}
	for _, name := range known {
		if meant == "" && (extends(key, fold(name)) || extends(fold(name), key)) {
			meant = name
		}
	}
	return meant
}

func extends(whole, part string) bool {
	return len(part) >= shortestName && (strings.HasPrefix(whole, part) || strings.HasSuffix(whole, part))
}
