package reports

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"tapline/node/frame/ui"
)

// newCellsPage is newPage for a table of metrics.
func newCellsPage(name string) ui.Page {
	return ui.NewPage(files, "templates/shared.html", "templates/cells.html", "templates/"+name+".html")
}

// cell is a metric in a table, for the templates in cells.html.
type cell struct {
	Text    string
	Title   string // the counts or amounts behind it
	Lacks   string // the amounts that it leaves out
	Partly  bool   // some of its days do not count
	Change  string
	Heat    int // from 0 to 5
	Unknown bool
}

func cellOf(value Value, currency string) cell {
	c := cell{
		Text: value.Text(currency), Lacks: value.LeftOut.Words(currency),
		Partly: value.Known && value.LeftOut.Days > 0, Unknown: !value.Known,
	}
	switch {
	case !value.Known && value.LeftOut.Days > 0:
		c.Title = "No cohort counts for this yet"
	case value.Known && value.Kind == Percent:
		c.Title = ui.Count(value.Share.Part) + " of " + ui.Count(value.Share.Whole)
	case value.Known && value.Kind == Multiple:
		c.Title = ui.Money(currency, value.Earned) + " for " + ui.Money(currency, value.Spent)
	}
	return c
}

func headingOf(m Metric) ui.Heading {
	return ui.Heading{Name: m.Name, Label: m.Label, Title: m.About, Numeric: true}
}

// countedDays says which installs count for the metrics that leave some out. Those that agree share a sentence.
func countedDays(a *Answer) (sentences []string) {
	var labels []string
	var counted []days
	for _, m := range a.workable() {
		if m.age == nil || a.counted[*m.age].count() == len(a.Window.buckets) {
			continue
		}
		label := fmt.Sprint("Day ", m.age.last)
		if *m.age == soFar {
			label = "So far"
		}
		if !slices.Contains(labels, label) {
			labels, counted = append(labels, label), append(counted, a.counted[*m.age])
		}
	}
	for i, d := range counted {
		if d.count() == 0 {
			sentences = append(sentences, labels[i]+": no installs count yet.")
		} else {
			sentences = append(sentences, labels[i]+": installs of "+a.Window.daysText(d)+".")
		}
	}
	return sentences
}

func (w Window) daysText(d days) string {
	var dates []string
	layout := "2 Jan"
	if len(w.buckets) > 365 {
		layout += " 2006"
	}
	for _, place := range slices.Compact([]int{d.first, d.end - 1}) {
		date, _ := time.Parse(time.DateOnly, w.buckets[place][:len(time.DateOnly)]) // the window wrote it
		dates = append(dates, date.Format(layout))
	}
	return strings.Join(dates, " to ")
}

// cautions says what a table's figures lack as a whole.
func cautions(a *Answer, shown *level, currency string) (list []string) {
	if a.Partial {
		list = append(list, "This range begins before the rows that are kept, so some figures lack its first days.")
	}
	needsDays := slices.ContainsFunc(a.Metrics, func(m Metric) bool { return m.usesCost || m.age != nil })
	if needsDays && a.Window.Granularity == byHour {
		return append(list, "Costs and cohorts are counted by the day. Choose a range of whole days to see them.")
	}
	if !slices.ContainsFunc(a.Metrics, func(m Metric) bool { return m.usesCost }) {
		return list
	} else if !a.takesCosts() {
		return append(list, "Costs are known only by network, campaign, ad group, creative, app and country, so they cannot be shown here.")
	}
	var unplaced spending
	for _, cost := range shown.unplaced {
		unplaced.add(cost)
	}
	if unplaced.any() {
		list = append(list, ui.Money(currency, unplaced.amount)+
			" of cost is not broken down this way. A row that it could belong to has no CPI or ROAS.")
	}
	if lacking := a.Total().sum.cost.unconverted; len(lacking) > 0 {
		list = append(list, "Cost leaves out "+ui.Amounts(30, lacking)+", unconverted for lack of an exchange rate.")
	}
	return list
}

// grid is cohorts by their age, for the template "grid".
type grid struct {
	ByWeek bool
	Size   Metric
	Ages   []Metric
	Rows   []gridRow
	Partly bool
}

type gridRow struct {
	Name  string
	Size  cell
	Cells []cell
}

// gridOf takes an answer that is OverTime. It leaves out the cohorts of size 0, and shades against the best cell.
func gridOf(a *Answer, currency string, size Metric, ages []Metric) grid {
	g := grid{ByWeek: a.ByWeek, Size: size, Ages: ages}
	cohorts := slices.DeleteFunc(a.Series(), func(c Group) bool { return c.value(size).Number() == 0 })
	best := math.SmallestNonzeroFloat64
	for _, c := range cohorts {
		for _, m := range ages {
			best = max(best, c.value(m).Number())
		}
	}
	for _, c := range cohorts {
		row := gridRow{Name: a.Window.daysText(days{c.days.first, c.days.first + 1}), Size: cellOf(c.value(size), currency)}
		for _, m := range ages {
			value := c.value(m)
			shown := cellOf(value, currency)
			shown.Heat = int(math.Ceil(5 * max(0, value.Number()) / best))
			row.Cells, g.Partly = append(row.Cells, shown), g.Partly || shown.Partly
		}
		g.Rows = append(g.Rows, row)
	}
	return g
}
