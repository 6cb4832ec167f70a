package reports

import (
	"encoding/json"
	"slices"

	"tapline/storage/money"
	"tapline/storage/reports"
)

// Row is a group's values, then its metrics. In JSON it is an object in that order.
type Row struct {
	Columns []string // shared by a report's rows
	Cells   []any    // a string, a number, a money.Amount or nil

	Unconverted []money.Unconverted // what its revenue lacks. JSON has only the report's.
}

// MarshalJSON implements json.Marshaler.
func (r Row) MarshalJSON() ([]byte, error) {
	text := []byte{'{'}
	for i, column := range r.Columns {
		cell, err := json.Marshal(r.Cells[i])
		if err != nil {
			return nil, err
		}
		text = append(append(append(text, `"`+column+`":`...), cell...), ',')
	}
	text[len(text)-1] = '}'
	return text, nil
}

type layout struct {
	Query
	columns []string
	lacking map[string]bool // metrics that do not have a dimension in use
}

func (query Query) layout(used []reports.Dimension) layout {
	l := layout{query, slices.Concat(query.GroupBy, query.Event), map[string]bool{}}
	if place := slices.Index(l.columns, timeseries); place >= 0 {
		l.columns[place] = "time"
	}
	for _, event := range query.Event {
		l.lacking[event] = !metricsOf(event)[0].Has(used)
	}
	if slices.Contains(query.Event, "clicks") && slices.Contains(query.Event, "installs") {
		l.columns, l.lacking["conversion"] = append(l.columns, "conversion"), l.lacking["clicks"] || l.lacking["installs"]
	}
	return l
}

func (l layout) row(bucket string, values [2]string, figures reports.Figures) Row {
	cells, rest := make([]any, len(l.columns)), values[:]
	for i, column := range l.columns {
		switch {
		case column == "time":
			cells[i] = bucket
		case i < len(l.GroupBy):
			cells[i], rest = rest[0], rest[1:]
		case l.lacking[column]:
		case column == "conversion":
			cells[i] = Totals(figures.Totals).Conversion()
		default:
			cells[i], _ = metricValue(column, figures)
		}
	}
	return Row{Columns: l.columns, Cells: cells}
}

// Columns names the cells of the query's rows, even if it has none.
func (query Query) Columns() []string { return query.layout(nil).columns }
