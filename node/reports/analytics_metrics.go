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

	needs    []reports.Metric
	usesCost bool
	age      *age // set if it follows installs by their age
	value    func(*sum) Value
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
	counter("events", "Events", "Events of any type and name.",
		reports.EventCount, func(s *sum) int64 { return s.Events }),
	counter("purchases", "Purchases", "Purchases that cost something, with renewals and those refunded later.",
		reports.Purchases, func(s *sum) int64 { return s.Purchases }),
	counter("payers", "Payers", "Distinct customers, or else installs, with such a purchase.",
		reports.Payers, func(s *sum) int64 { return s.Payers }),
	counter("trials", "Trials", "Free trials that began.",
		reports.Trials, func(s *sum) int64 { return s.Trials }),
	{
		Name: "proceeds", Label: "Proceeds", Kind: Money, About: "Revenue after tax and the store's share, where those are known.",
		needs: []reports.Metric{reports.ProceedsSum, reports.WithoutProceeds},
		value: func(s *sum) Value {
			known := s.Proceeds != 0 || s.WithoutProceeds == 0
			return Value{Known: known, Amount: s.Proceeds, LeftOut: LeftOut{WithoutProceeds: s.WithoutProceeds}}
		},
	},
	{Name: "cost", Label: "Cost", Kind: Money, About: "What ads cost on the range's dates.", usesCost: true, value: costValue},
	{
		Name: "cpi", Label: "CPI", Kind: Money, About: "The cost of each paid install: one whose campaign has a cost in the range.",
		needs: []reports.Metric{reports.InstallCount}, usesCost: true, value: cpiValue,
	},
	retentionOn(1), retentionOn(7), retentionOn(30),
	revenueBy(7), revenueBy(30),
	roasBy(7), roasBy(30),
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

// canWorkOut reports whether a metric can be cut as the question is.
func (question Question) canWorkOut(m Metric) bool {
	if m.usesCost && !question.takesCosts() || m.age != nil && *m.age != soFar && question.Window.Granularity == byHour {
		return false
	}
	used := question.dimensions()
	return !slices.ContainsFunc(m.needs, func(need reports.Metric) bool { return !need.Has(used) })
}
