package reports

import (
	"slices"
	"strings"

	"tapline/node/frame/ui"
	"tapline/storage/money"
)

// LeftOut is what a figure does not count.
type LeftOut struct {
	Unconverted        []money.Unconverted `json:"unconverted,omitempty" jsonschema:"Revenue that has no exchange rate."`
	UnconvertedAmounts int64               `json:"unconverted_amounts,omitempty" jsonschema:"How many of a cohort's amounts have no rate."`
	WithoutProceeds    int64               `json:"without_proceeds,omitempty" jsonschema:"How many amounts have no known proceeds."`

	UnconvertedCost []money.Unconverted `json:"unconverted_cost,omitempty" jsonschema:"Cost that has no exchange rate."`
	UnplacedCost    money.Amount        `json:"unplaced_cost,omitempty" jsonschema:"Cost that may belong, but lacks a dimension in use."`

	Days int `json:"days,omitempty" jsonschema:"Days whose installs are too young, or no longer kept."`
}

// MetricLeftOut is what one of a row's metrics does not count.
type MetricLeftOut struct {
	Metric string `json:"metric" jsonschema:"The metric's name."`
	LeftOut
}

func (g Group) leftOut() (list []MetricLeftOut) {
	for _, m := range g.answer.Metrics {
		if l := g.value(m).LeftOut; l.lacksAmounts() || l.Days > 0 {
			list = append(list, MetricLeftOut{m.Name, l})
		}
	}
	return list
}

// RowLeftOut is what one row's metrics do not count.
type RowLeftOut struct {
	Row     int             `json:"row" jsonschema:"The row's place in data, from 0."`
	LeftOut []MetricLeftOut `json:"left_out" jsonschema:"An entry for each of its metrics that lacks anything."`
}

// leftOutOf passes over a day of a time series that is only too young, as its null says that.
func leftOutOf(rows []Row) (list []RowLeftOut) {
	for i, row := range rows {
		lacking := slices.DeleteFunc(row.leftOut(), func(l MetricLeftOut) bool { return row.Time != "" && !l.lacksAmounts() })
		if len(lacking) > 0 {
			list = append(list, RowLeftOut{i, lacking})
		}
	}
	return list
}

func (l LeftOut) lacksAmounts() bool {
	return len(l.Unconverted)+len(l.UnconvertedCost) > 0 || l.UnconvertedAmounts+l.WithoutProceeds > 0 || l.UnplacedCost != 0
}

// Words names the amounts that are left out, or is empty.
func (l LeftOut) Words(currency string) string {
	var parts []string
	add := func(applies bool, words string) {
		if applies {
			parts = append(parts, words)
		}
	}
	if !l.lacksAmounts() {
		return ""
	}
	add(len(l.Unconverted) > 0, ui.Amounts(2, l.Unconverted)+" unconverted")
	add(l.UnconvertedAmounts > 0, countOf(l.UnconvertedAmounts, "amount")+" unconverted")
	add(l.WithoutProceeds > 0, countOf(l.WithoutProceeds, "amount")+" with unknown proceeds")
	add(len(l.UnconvertedCost) > 0, ui.Amounts(2, l.UnconvertedCost)+" of cost unconverted")
	add(l.UnplacedCost != 0, ui.Money(currency, l.UnplacedCost)+" of cost not placed")
	return strings.Join(parts, ", ")
}

func countOf(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return ui.Count(n) + " " + noun + "s"
}
