package fields

import (
	"regexp"
	"slices"
	"strings"
)

// TidyList trims and folds each item, drops repeats, and reports whether all
// have the shape.
func TidyList(items []string, fold func(string) string, shape *regexp.Regexp) (tidy []string, ok bool) {
	for _, item := range items {
		if item = fold(strings.TrimSpace(item)); !shape.MatchString(item) {
			return nil, false
		}
		tidy = append(tidy, item)
	}
	return Distinct(tidy), true
}

// Distinct keeps the first of each item, in order.
func Distinct(items []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item string) bool {
		repeat := seen[item]
		seen[item] = true
		return repeat
	})
}
