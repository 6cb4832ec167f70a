package links

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"tapline/storage"
)

// Reports begin at whole quarters of an hour.
const quarter = storage.Time(15 * time.Minute / time.Millisecond)

// QuarterBefore rounds a time down to one at which a report can begin.
func QuarterBefore(t storage.Time) storage.Time { return t - t%quarter }

// QuarterAfter rounds up.
func QuarterAfter(t storage.Time) storage.Time { return QuarterBefore(t + quarter - 1) }

// Audience is a rule's conditions but for its share.
func (r Rule) Audience() Rule {
	return Rule{Platforms: r.Platforms, Countries: r.Countries, Languages: r.Languages, StartsAt: r.StartsAt, EndsAt: r.EndsAt}
}

// SameAudience reports whether two rules differ in no condition but their shares.
func SameAudience(a, b Rule) bool { return a.Audience().content() == b.Audience().content() }

// own is what a visitor gets whom no rule takes, as far as a rule could change it.
func (s *Settings) own() Rule {
	return Rule{
		Target: s.Target, RedirectURL: s.RedirectURL, FallbackURL: s.FallbackURL, Metadata: s.Metadata,
		IOSDeepLinkPath: s.IOSDeepLinkPath, AndroidDeepLinkPath: s.AndroidDeepLinkPath,
	}
}

// Routing spells all that an A/B test is made of: the rules, and what they override.
func (s *Settings) Routing() storage.JSON {
	rules := []Rule{s.own()}
	for i := range s.RoutingRules {
		rules = append(rules, s.Rule(i))
	}
	encoded, _ := json.Marshal([]any{s.TemplateID, rules}) // plain values always encode
	return storage.JSON(encoded)
}

// routedSince takes the link's last change of any kind, if none to its routing was noted.
func (l *Link) routedSince() storage.Time {
	return cmp.Or(l.RoutedSince, QuarterAfter(l.UpdatedAt), QuarterBefore(l.CreatedAt))
}

// noteRouting starts a link's test anew if a change reaches it.
func (l *Link) noteRouting(stored *Link, now storage.Time) {
	switch {
	case !slices.ContainsFunc(l.RoutingRules, func(rule Rule) bool { return rule.Percent != nil }):
		l.RoutedSince = 0
	case sameJSON(l.Routing(), stored.Routing()):
		l.RoutedSince = stored.routedSince()
	case stored.ClickCount == 0: // there is nothing to leave out
		l.RoutedSince = QuarterBefore(now)
	default:
		l.RoutedSince = QuarterAfter(now)
	}
}

// TestedSince returns the time from which every tap has met the link's present rules and destinations.
func TestedSince(q storage.Querier, link Link) (storage.Time, error) {
	since := link.routedSince()
	template, err := storage.Optional(TemplateByID(q, link.AccountID, string(link.TemplateID)))
	if template != nil {
		if filled := template.Fill(link); filled.Routing() != link.Routing() {
			since = max(since, QuarterAfter(template.UpdatedAt))
		}
	}
	return since, err
}
