package reports

import (
	"slices"

	"tapline/storage/reports"
)

// Metric is a figure that every screen, route and file works out in one way.
type Metric struct {
	Name, Label string
	Kind        Kind
	About       string

	needs []reports.Metric
	value func(*sum) Value
}

// metrics is all that a query can name.
var metrics = []Metric{
	counter("clicks", "Clicks", "People's taps, and the clicks that the SDK reports.",
		reports.ClickCount, func(s *sum) int64 { return s.Clicks }),
	counter("installs", "Installs", "First installs: neither reinstalls nor updates.",
		reports.InstallCount, func(s *sum) int64 { return s.Installs }),
	counter("reinstalls", "Reinstalls", "Installs on a device that was seen before.",
		reports.Reinstalls, func(s *sum) int64 { return s.Reinstalls }),
	counter("opens", "Opens", "How often a link opened the app.",
		reports.OpenCount, func(s *sum) int64 { return s.Opens }),
	counter("leads", "Leads", "Events of the type lead.",
		reports.Leads, func(s *sum) int64 { return s.Leads }),
	{
		Name: "revenue", Label: "Revenue", Kind: Money, About: "Purchases minus refunds, by the time of each.",
		needs: []reports.Metric{reports.Revenue},
		value: func(s *sum) Value {
			return Value{Known: true, Amount: s.Revenue, LeftOut: LeftOut{Unconverted: s.unconverted}}
		},
	},
	{
		Name: "conversion", Label: "Conversion", Kind: Percent, About: "First installs that a link earned, per hundred clicks.",
		needs: []reports.Metric{reports.ClickCount, reports.MatchedInstalls},
		value: func(s *sum) Value { return shareOf(s.MatchedInstalls, s.Clicks).orZero() },
	},
	{
		Name: "ltv", Label: "LTV", Kind: Money, About: "The net revenue so far for each of the range's first installs.",
		needs: []reports.Metric{reports.Cohort, reports.CohortRevenue},
		value: func(s *sum) Value {
			return amountPer(s.CohortRevenue, s.Cohort, LeftOut{Unconverted: s.unconvertedLTV}).orZero()
		},
	},
}

// defaultMetrics is what a query that names none gets.
var defaultMetrics = []string{"clicks", "installs", "reinstalls", "opens", "leads", "revenue"}

func counter(name, label, about string, need reports.Metric, count func(*sum) int64) Metric {
	return Metric{
		Name: name, Label: label, Kind: Count, About: about, needs: []reports.Metric{need},
		value: func(s *sum) Value { return Value{Known: true, Count: count(s)} },
	}
}

// Metrics returns those with these names. It panics at any other name, so check what a user sent first.
func Metrics(names ...string) []Metric {
	list := make([]Metric, len(names))
	for i, name := range names {
		list[i] = metrics[slices.IndexFunc(metrics, func(m Metric) bool { return m.Name == name })]
	}
	return list
}

func namesOf(list []Metric) []string {
	names := make([]string, len(list))
	for i, m := range list {
		names[i] = m.Name
	}
	return names
}

// has reports whether the metric can be split or filtered by all the dimensions.
func (m Metric) has(dimensions []reports.Dimension) bool {
	return !slices.ContainsFunc(m.needs, func(need reports.Metric) bool { return !need.Has(dimensions) })
}
