package reports

import (
	"cmp"
	"context"
	"slices"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/money"
	"tapline/storage/reports"
)

const topLines, topCountries = 8, 10

// Overview is an account's main figures.
type Overview struct {
	Range    Range  `json:"range"`
	Currency string `json:"currency"`
	Series
	Previous            Totals              `json:"previous"` // of the equal time before
	PreviousUnconverted []money.Unconverted `json:"previous_unconverted"`
	// Visitors is nil where counting them would be slow: ask Reporter.Visitors.
	Visitors  *Visitors `json:"visitors"`
	Referrals int64     `json:"referrals"`

	Campaigns    List `json:"campaigns"` // by the tap's utm_campaign, or the ad's name
	Sources      List `json:"sources"`   // by the tap's utm_source, or the ad's network
	Links        List `json:"links"`
	Countries    List `json:"countries"`
	Referrers    List `json:"referrers"`
	MatchSources List `json:"match_sources"`

	Fraud      reports.Flags   `json:"fraud"`
	FraudRules []reports.Flags `json:"fraud_rules"`
}

// List is a dimension's largest values, by its first metric.
type List struct {
	Lines   []Line `json:"lines"`
	Partial bool   `json:"partial"` // the range begins before the raw rows do
}

// Line is one value of a dimension. A list counts only some of its figures.
type Line struct {
	Value      string `json:"value"`
	Clicks     int64  `json:"clicks,omitempty"`
	Installs   int64  `json:"installs,omitempty"`
	Reinstalls int64  `json:"reinstalls,omitempty"`
	Flagged    int64  `json:"flagged,omitempty"`
}

// Conversion is first installs per hundred clicks.
func (l Line) Conversion() float64 { return perHundred(l.Installs, l.Clicks) }

// Overview reads each part from its own view, so under traffic they can be a moment apart.
func (r *Reporter) Overview(ctx context.Context, account accounts.Account, within Range) (Overview, error) {
	o := Overview{Range: within, Currency: account.Currency}
	list := func(target *List, by reports.Dimension, limit int, metrics ...reports.Metric) read {
		return into(target, func(q storage.Querier) (List, error) {
			all, err := readTally(q, r.query(account.ID, within, metrics...), by)
			return all.top(limit), err
		})
	}
	period := within.of(account.ID)
	var from origins
	err := r.together(ctx,
		list(&o.Links, reports.Link, topLines, reports.ClickCount),
		into(&o.Series, func(q storage.Querier) (Series, error) {
			return readSeries(q, r.query(account.ID, within, reports.RolledUp...))
		}),
		func(q storage.Querier) error {
			return from.readCounts(q, r.query(account.ID, within, reports.InstallCount, reports.Reinstalls, reports.ClickCount), within)
		},
		list(&o.Referrers, "referrer", topLines, reports.ClickCount),
		list(&o.Countries, "country", topCountries, reports.ClickCount),
		list(&o.MatchSources, reports.MatchSource, topLines, reports.InstallCount),
		func(q storage.Querier) error { return from.readFlagged(q, account.ID, within) },
		into(&o.Referrals, period.Referrals),
		func(q storage.Querier) (err error) {
			o.Fraud, o.FraudRules, err = period.Fraud(q)
			return err
		},
		func(q storage.Querier) error {
			result, lacking, err := readWithLacking(q, r.query(account.ID, within.previous(), reports.RolledUp...))
			o.Previous, o.PreviousUnconverted = Totals(result.Groups[reports.Key{}].Totals), lacking.main.Total()
			return err
		},
	)
	if err != nil {
		return o, err
	}
	o.Campaigns, o.Sources = from.lists()
	o.Visitors, err = r.quickVisitors(ctx, account.ID, within, o.Total.Clicks+o.Previous.Clicks)
	return o, err
}

// tally is all of a dimension's values.
type tally struct {
	lines   map[string]*Line
	partial bool
}

func readTally(q storage.Querier, query reports.Query, by reports.Dimension) (tally, error) {
	query.GroupBy = []reports.Dimension{by}
	result, err := reports.Read(q, query)
	t := tally{map[string]*Line{}, result.Partial}
	for key, f := range result.Groups {
		t.lines[key.Values[0]] = &Line{Value: key.Values[0], Clicks: f.Clicks, Installs: f.Installs, Reinstalls: f.Reinstalls}
	}
	return t, err
}

func (t tally) line(value string) *Line {
	if t.lines[value] == nil {
		t.lines[value] = &Line{Value: value}
	}
	return t.lines[value]
}

func (t tally) top(limit int) List {
	lines := []Line{}
	for _, line := range t.lines {
		if line.Clicks+line.Installs+line.Reinstalls > 0 {
			lines = append(lines, *line)
		}
	}
	slices.SortFunc(lines, func(a, b Line) int {
		return cmp.Or(cmp.Compare(b.Installs, a.Installs), cmp.Compare(b.Clicks, a.Clicks), cmp.Compare(a.Value, b.Value))
	})
	return List{lines[:min(len(lines), limit)], t.partial}
}
