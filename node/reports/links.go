package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/links"
	"tapline/storage/reports"
)

// linkMetrics are the columns of a list of links.
var linkMetrics = Metrics("clicks", "installs", "conversion", "opens", "leads", "revenue")

// Links returns a scope's figures by slug: of the links that are named, or with nil of all.
func (r *Reporter) Links(ctx context.Context, account accounts.Account, s Scope, slugs []string) (*Answer, error) {
	if slugs != nil {
		s = s.Only(reports.Link, slugs...)
	}
	answers, err := r.Analytics.Ask(ctx, account, Question{Scope: s, Metrics: linkMetrics, By: []reports.Dimension{reports.Link}})
	if err != nil {
		return nil, err
	}
	return answers[0], nil
}

// Referrals counts those of some links in a scope's window, by slug. Under a filter it returns nil.
func (r *Reporter) Referrals(q storage.Querier, accountID int64, s Scope, slugs []string) (map[string]reports.LinkReferrals, error) {
	if len(s.Filters) > 0 {
		return nil, nil
	}
	return s.period(accountID).ReferralsOfLinks(q, slugs)
}

// LinkReport is one link's figures.
type LinkReport struct {
	Series
	Flagged, WebEvents int64
	Partial            bool                   // those two need rows that are no longer kept
	Referrals          *reports.LinkReferrals // nil under a filter
	Screens            []Screen               // under no filter
}

// Screen is how many of a link's opens saw a screen soon after, and how many began at it.
type Screen struct {
	Name        string
	Seen, First int64
}

const (
	screensWithin  = 30 * time.Minute
	topScreens     = 20
	newestArrivals = 2000
)

// Link reports on one link.
func (r *Reporter) Link(ctx context.Context, account accounts.Account, link links.Link, s Scope) (report LinkReport, err error) {
	p, own := r.passFor(account), s.Only(reports.Link, link.Slug)
	report.ask(p, own, shownMetrics)
	p.count(p.flagged(own), func(_ reports.Key, f reports.Figures) { report.Flagged = f.Installs })
	p.count(r.Query(account.ID, own.Only(reports.EventSource, string(activity.FromWeb)), reports.EventCount),
		func(_ reports.Key, f reports.Figures) { report.WebEvents = f.Events })
	err = r.turns.View(ctx, func(q storage.Querier) error {
		if err := p.run(q); err != nil {
			return err
		}
		referrals, err := r.Referrals(q, account.ID, s, []string{link.Slug})
		if err != nil || referrals == nil {
			return err
		}
		arrivals, err := s.period(account.ID).Arrivals(q, link.Seq, newestArrivals)
		report.Referrals, report.Screens = new(referrals[link.Slug]), screensAfter(arrivals)
		return err
	})
	report.Partial = p.partial
	return report, err
}

func screensAfter(arrivals []reports.Arrival) []Screen {
	type open struct {
		who string
		at  storage.Time
	}
	views := map[open][]activity.Screen{} // an open can have several sessions
	for _, a := range arrivals {
		for _, view := range a.Screens {
			// The first screen is often shown just before the open is reported.
			if after := view.At.Sub(a.At); -time.Minute <= after && after <= screensWithin {
				views[open{a.Who, a.At}] = append(views[open{a.Who, a.At}], view)
			}
		}
	}
	screens := map[storage.Text]Screen{}
	for _, seen := range views {
		slices.SortStableFunc(seen, func(a, b activity.Screen) int { return cmp.Compare(a.At, b.At) })
		counted := map[storage.Text]bool{}
		for i, view := range seen {
			if counted[view.Name] {
				continue
			}
			s := screens[view.Name]
			if s.Name, s.Seen = string(view.Name), s.Seen+1; i == 0 {
				s.First++
			}
			screens[view.Name], counted[view.Name] = s, true
		}
	}
	sorted := slices.SortedFunc(maps.Values(screens), func(a, b Screen) int {
		return cmp.Or(cmp.Compare(b.Seen, a.Seen), cmp.Compare(a.Name, b.Name))
	})
	return sorted[:min(len(sorted), topScreens)]
}
