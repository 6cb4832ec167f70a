package manage

import (
	"regexp"
	"slices"
	"strings"
)

// tidyList trims and folds each item, drops repeats, and reports whether all
// have the shape.
func tidyList(items []string, fold func(string) string, shape *regexp.Regexp) (tidy []string, ok bool) {
	for _, item := range items {
		if item = fold(strings.TrimSpace(item)); !shape.MatchString(item) {
			return nil, false
		}
		tidy = append(tidy, item)
	}
	return distinct(tidy), true
}

// distinct keeps the first of each item, in order.
func distinct(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item string) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
