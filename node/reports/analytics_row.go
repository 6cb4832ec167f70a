package reports

import (
	"encoding/json"
	"slices"
)

// Row is a group's values, then its metrics. In JSON it is an object in that order.
type Row struct {
	Group `json:"-"`
	names []string // of the columns before the metrics
}

// Cells returns a string for each thing that the row is split by, and then each metric's Cell.
func (r Row) Cells() (cells []any) {
	values := r.Values
	for _, name := range r.names {
		if name == timeColumn {
			cells = append(cells, r.Time)
		} else {
			cells, values = append(cells, values[0]), values[1:]
		}
	}
	for _, m := range r.answer.Metrics {
		cells = append(cells, r.value(m).Cell())
	}
	return cells
}

// MarshalJSON implements json.Marshaler.
func (r Row) MarshalJSON() ([]byte, error) {
	text, columns := []byte{'{'}, slices.Concat(r.names, namesOf(r.answer.Metrics))
	for i, value := range r.Cells() {
		cell, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		text = append(append(append(text, `"`+columns[i]+`":`...), cell...), ',')
	}
	text[len(text)-1] = '}'
	return text, nil
}
