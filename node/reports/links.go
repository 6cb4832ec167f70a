package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/links"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// LinkFigures are a link's whole life. Its Clicks are the link's counter, which never falls.
type LinkFigures struct {
	Totals
	RecentClicks int64 `json:"clicks_7d"`
	reports.LinkCounts
	Unconverted []money.Unconverted `json:"unconverted"` // what its revenue leaves out
}

// WholeConversion is installs per hundred clicks, rounded.
func (f LinkFigures) WholeConversion() int64 {
	if f.Clicks == 0 {
		return 0
	}
	return (200*f.Installs + f.Clicks) / (2 * f.Clicks)
}

// Links returns the figures of some of an account's links, by slug.
func (r *Reporter) Links(ctx context.Context, accountID int64, list []links.Link) (map[string]LinkFigures, error) {
	var slugs []string
	for _, link := range list {
		slugs = append(slugs, link.Slug)
	}
	byLink := func(target *reports.Result, lacking *lackingRevenue, within Range, metrics ...reports.Metric) read {
		query := r.query(accountID, within, metrics...)
		query.GroupBy = []reports.Dimension{reports.Link}
		query.Filters = []reports.Filter{{Dimension: reports.Link, Values: slugs}}
		return func(q storage.Querier) (err error) {
			*target, *lacking, err = readWithLacking(q, query)
			return err
		}
	}
	var (
		life, recent reports.Result
		lacking      lackingRevenue
		counts       []reports.LinkCounts
		now          = r.now() + 1
	)
	err := r.together(ctx,
		byLink(&recent, new(lackingRevenue), Range{From: now.Add(-7 * day), To: now}, reports.ClickCount),
		byLink(&life, &lacking, Range{To: now.Add(day)},
			reports.InstallCount, reports.MatchedInstalls, reports.Reinstalls, reports.OpenCount,
			reports.Leads, reports.Revenue, reports.ReopenEvents, reports.ReopenRevenue),
		into(&counts, func(q storage.Querier) ([]reports.LinkCounts, error) {
			return reports.CountsOfLinks(q, accountID, slugs)
		}),
	)
	figures := map[string]LinkFigures{}
	for _, counted := range counts {
		key := reports.Key{Values: [4]string{counted.Slug}}
		f := LinkFigures{Totals(life.Groups[key].Totals), recent.Groups[key].Clicks, counted, lacking.main[key]}
		f.Clicks = list[slices.Index(slugs, counted.Slug)].ClickCount
		figures[counted.Slug] = f
	}
	return figures, err
}

// LinkReport is one link's figures.
type LinkReport struct {
	Lifetime LinkFigures `json:"lifetime"`
	Range    Range       `json:"range"`
	Series
	Screens []Screen `json:"screens"`
}

// Screen is how many of a link's opens saw a screen soon after, and how many began at it.
type Screen struct {
	Name  string `json:"name"`
	Seen  int64  `json:"seen"`
	First int64  `json:"first"`
}

const (
	screensWithin  = 30 * time.Minute
	topScreens     = 20
	newestArrivals = 5000
)

// Link reports on one link.
func (r *Reporter) Link(ctx context.Context, link links.Link, within Range) (LinkReport, error) {
	figures, err := r.Links(ctx, link.AccountID, []links.Link{link})
	if err != nil {
		return LinkReport{}, err
	}
	report := LinkReport{Lifetime: figures[link.Slug], Range: within}
	query := r.query(link.AccountID, within, reports.RolledUp...)
	query.Filters = []reports.Filter{{Dimension: reports.Link, Values: []string{link.Slug}}}
	err = r.together(ctx,
		into(&report.Series, func(q storage.Querier) (Series, error) { return readSeries(q, query) }),
		into(&report.Screens, func(q storage.Querier) ([]Screen, error) {
			arrivals, err := reports.Arrivals(q, link.AccountID, link.Seq, newestArrivals)
			return screensAfter(arrivals), err
		}),
	)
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
