package links

import (
	"slices"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/node/frame/change"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

// savedURL is a URL that a link can lead to, and the field that holds it.
type savedURL struct {
	field string
	url   storage.Text
}

// urlsOf lists those that are set.
func urlsOf(s *links.Settings) []savedURL {
	all := []savedURL{
		{"target", s.Target}, {"redirect_url", s.RedirectURL}, {"fallback_url", s.FallbackURL},
		{"expired_url", s.ExpiredURL},
	}
	for i, rule := range s.RoutingRules {
		field := rulePath(i) + "."
		all = append(all, savedURL{field + "target", rule.Target},
			savedURL{field + "redirect_url", rule.RedirectURL}, savedURL{field + "fallback_url", rule.FallbackURL})
	}
	return slices.DeleteFunc(all, func(d savedURL) bool { return d.url == "" })
}

// newURLs returns those that a change sets. A rule that only moves keeps its own.
func newURLs(stored, changed *links.Settings) []savedURL {
	anyRule := func(d savedURL) string { return d.field[strings.IndexByte(d.field, ']')+1:] }
	before := urlsOf(stored)
	return slices.DeleteFunc(urlsOf(changed), func(d savedURL) bool {
		return slices.ContainsFunc(before, func(old savedURL) bool { return old.url == d.url && anyRule(old) == anyRule(d) })
	})
}

// checkWebOnly keeps an SDK key, which anyone can take from an app, from making a link dial, write or open other apps.
func checkWebOnly(actor change.Actor, stored, changed *links.Settings) error {
	if actor.Via != "sdk_key" {
		return nil
	}
	for _, d := range newURLs(stored, changed) {
		if routing.WebHost(string(d.url)) == "" {
			return refusal.InvalidField(d.field, "must be an http or https URL; any other needs the account key or a server key")
		}
	}
	return nil
}
