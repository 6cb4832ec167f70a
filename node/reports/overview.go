package reports

import (
	"context"
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

const topLines, topCountries = 8, 10

// Overview is an account's main figures.
type Overview struct {
	Coverage
	Currency string `json:"currency"`
	Series
	// Visitors is also nil where counting them would be slow: ask Reporter.Visitors.
	Visitors  *Visitors `json:"visitors" jsonschema:"The distinct addresses among the clicks. Null under a filter."`
	Referrals *int64    `json:"referrals" jsonschema:"The referrals that were accepted. Null under a filter."`

	Campaigns    List `json:"campaigns" jsonschema:"The values of campaign with the most first installs."`
	Sources      List `json:"sources" jsonschema:"The same for utm_source."`
	Networks     List `json:"networks" jsonschema:"The same for network."`
	Links        List `json:"links" jsonschema:"The links with the most clicks."`
	Countries    List `json:"countries" jsonschema:"The countries with the most clicks."`
	Referrers    List `json:"referrers" jsonschema:"The referring sites with the most clicks."`
	MatchSources List `json:"match_sources" jsonschema:"First installs, by what tied them to their tap."`

	Fraud      Flags   `json:"fraud" jsonschema:"The first installs that any fraud rule flagged."`
	FraudRules []Flags `json:"fraud_rules" jsonschema:"The same for each rule."`
	// FraudPartial says the same of them as a List's Partial.
	FraudPartial bool `json:"fraud_partial" jsonschema:"Whether the counts of flags need rows that are no longer kept."`
}

// List is a dimension's largest values.
type List struct {
	Lines   []Line `json:"lines" jsonschema:"The largest first."`
	Total   int64  `json:"total" jsonschema:"What all of the dimension's values have of the figure that orders them."`
	Partial bool   `json:"partial" jsonschema:"Whether the window begins before the rows that are kept, so that it counts only those."`

	by    reports.Dimension
	lacks reports.Dimension // a filter that the figure that orders it does not have
	all   []Line
}

// ComponentName is its name in the API's document.
func (List) ComponentName() string { return "TopList" }

// Line is one value of a dimension. A list counts only some of its figures.
type Line struct {
	Value      string   `json:"value" jsonschema:"The dimension's value, as analytics gives it."`
	Clicks     int64    `json:"clicks,omitempty" jsonschema:"Its clicks, if the list counts any."`
	Installs   int64    `json:"installs,omitempty" jsonschema:"Its first installs, if the list counts any."`
	Reinstalls int64    `json:"reinstalls,omitempty" jsonschema:"Its reinstalls, if the list counts any."`
	Flagged    int64    `json:"flagged,omitempty" jsonschema:"The flagged first installs of its taps and ads, credited or not."`
	Conversion *float64 `json:"conversion,omitempty" jsonschema:"First installs that a link earned, per hundred clicks, if it has clicks."`
}

// ComponentName is its name in the API's document.
func (Line) ComponentName() string { return "TopLine" }

// Overview reads all of its figures from one view.
func (r *Reporter) Overview(ctx context.Context, account accounts.Account, s Scope) (Overview, error) {
	return r.overviewOf(ctx, account, s, totalMetrics)
}

func (r *Reporter) overviewOf(ctx context.Context, account accounts.Account, s Scope, totals []Metric) (Overview, error) {
	o, p := Overview{Currency: account.Currency}, r.passFor(account)
	o.ask(p, s, totals)
	o.Campaigns.askOrigins(p, s, reports.Campaign)
	o.Sources.askOrigins(p, s, reports.UTMSource)
	o.Networks.askOrigins(p, s, reports.Network)
	o.Links.ask(p, s, reports.Link, "clicks")
	o.Countries.ask(p, s, reports.Country, "clicks")
	o.Referrers.ask(p, s, "referrer", "clicks")
	o.MatchSources.ask(p, s, reports.MatchSource, "installs")
	fraud := askFraud(p, s)
	err := r.turns.View(ctx, func(q storage.Querier) error {
		if err := p.run(q); err != nil || len(s.Filters) > 0 {
			return err
		}
		referrals, err := s.period(account.ID).Referrals(q)
		o.Referrals = &referrals
		return err
	})
	if err != nil {
		return o, err
	}
	o.Coverage, o.FraudPartial = s.coverage(o.partial), p.partial
	o.Fraud, o.FraudRules = fraud.all, fraud.rules()
	for _, list := range []*List{&o.Campaigns, &o.Sources, &o.Networks, &o.Links, &o.Referrers, &o.MatchSources} {
		list.Lines = list.all[:min(len(list.all), topLines)]
	}
	o.Countries.Lines = o.Countries.all[:min(len(o.Countries.all), topCountries)]
	o.Visitors, err = r.quickVisitors(ctx, account.ID, s, o.clicks())
	return o, err
}

// clicks counts those of the window and its comparison.
func (s Series) clicks() int64 {
	if s.Previous == nil {
		return s.Total.Figures().Clicks
	}
	return s.Total.Figures().Clicks + s.Previous.Figures().Clicks
}

// ask orders the list by each of some metrics in turn.
func (l *List) ask(p *pass, s Scope, by reports.Dimension, names ...string) {
	question := Question{Scope: s, Metrics: Metrics(names...), By: []reports.Dimension{by}}
	l.by, l.lacks, l.all = by, s.lackedBy(question.Metrics[0].needs...), []Line{}
	p.ask(func(answers []*Answer) {
		l.Total, l.Partial = answers[0].Total().Of(names[0]).Count, answers[0].Partial
		for _, row := range answers[0].Rows(ui.Order{}) {
			f := row.Figures()
			line := Line{Value: row.Values[0], Clicks: f.Clicks, Installs: f.Installs, Reinstalls: f.Reinstalls}
			if slices.Contains(names, "conversion") && row.Of("conversion").Known {
				line.Conversion = new(row.Of("conversion").Ratio)
			}
			l.all = append(l.all, line)
		}
	}, question)
}

func (l *List) askOrigins(p *pass, s Scope, by reports.Dimension) {
	l.ask(p, s, by, "installs", "clicks", "reinstalls", "conversion")
	var places map[string]int
	p.count(p.flagged(s, by), func(key reports.Key, f reports.Figures) {
		if places == nil {
			places = map[string]int{}
			for i, line := range l.all {
				places[line.Value] = i
			}
		}
		if i, listed := places[key.Values[0]]; listed {
			l.all[i].Flagged = f.Installs
		}
	})
}
