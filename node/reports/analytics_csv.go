package reports

import (
	"slices"
	"strings"

	"tapline/storage/exports"
	"tapline/storage/money"
)

// column is one that a file has after a row's own cells.
type column struct {
	name string
	cell func(Row) any
}

// CSV is the report's rows as a file.
func (r Report) CSV() []byte {
	var more []column
	if r.Previous != nil {
		for _, m := range r.Totals.answer.Metrics {
			more = append(more, column{"previous_" + m.Name, func(row Row) any { return r.before(row.Group, m).Cell() }})
		}
	}
	return r.sheet(r.Columns(), r.Currency, more...)
}

// before returns a row's metric in the comparison: for the same values, and in a time series as far into the period.
func (r Report) before(g Group, m Metric) Value {
	a := r.Previous.Totals.answer
	switch {
	case g.Time != "" && g.bucket >= len(a.Window.buckets):
		return Value{}
	case g.Time != "":
		return a.group(a.levels[0], keyOf(g.bucket, g.Values)).value(m)
	case len(g.Values) == 0:
		return a.Total().value(m)
	}
	return a.Row(g.Values...).value(m)
}

// sheet adds, where they apply, columns for what each row leaves out and for the currency.
func (p Period) sheet(names []string, currency string, more ...column) []byte {
	for _, c := range []column{
		{"unconverted", func(row Row) any { return row.unconvertedText() }},
		{"left_out", func(row Row) any { return row.leftOutText(currency) }},
	} {
		if slices.ContainsFunc(p.Data, func(row Row) bool { return c.cell(row) != "" }) {
			more = append(more, c)
		}
	}
	if slices.ContainsFunc(p.Totals.answer.Metrics, func(m Metric) bool { return m.Kind == Money }) {
		more = append(more, column{"currency", func(Row) any { return currency }})
	}
	for _, c := range more {
		names = append(names, c.name)
	}
	sheet := exports.NewSheet(names)
	for _, row := range p.Data {
		cells := row.Cells()
		for _, c := range more {
			cells = append(cells, c.cell(row))
		}
		sheet.Add(cells...)
	}
	return sheet.Bytes()
}

// unconverted is what the row's revenue lacks, or its ltv if only that was asked for.
func (r Row) unconverted() []money.Unconverted {
	if slices.ContainsFunc(r.answer.Metrics, func(m Metric) bool { return m.Name == "revenue" }) {
		return r.sum.unconverted
	}
	return r.sum.unconvertedLTV
}

func (r Row) unconvertedText() string {
	var sums []string
	for _, sum := range r.unconverted() {
		sums = append(sums, sum.Currency+" "+sum.Amount.String())
	}
	return strings.Join(sums, "; ")
}

// leftOutText is all else that the row's metrics lack.
func (r Row) leftOutText(currency string) string {
	var notes []string
	for _, l := range r.leftOut() {
		l.Unconverted = nil
		if words := l.Words(currency); words != "" {
			notes = append(notes, l.Metric+": "+words)
		}
		if l.Days > 0 {
			notes = append(notes, l.Metric+": "+countOf(int64(l.Days), "day"))
		}
	}
	return strings.Join(notes, "; ")
}
