package reports

import (
	"slices"
	"strings"

	"tapline/storage/exports"
	"tapline/storage/money"
)

// CSV is the report's rows as a file.
func (r Report) CSV() []byte {
	return sheetOf(r.Columns(), r.Data, r.Currency, r.Totals.answer.Metrics)
}

// sheetOf adds, where they apply, columns for what each row leaves out and for the currency.
func sheetOf(columns []string, rows []Row, currency string, list []Metric) []byte {
	type extra struct {
		name   string
		always bool
		text   func(Row) string
	}
	extras := slices.DeleteFunc([]extra{
		{name: "unconverted", text: Row.unconvertedText},
		{"currency", slices.ContainsFunc(list, func(m Metric) bool { return m.Kind == Money }), nil},
	}, func(e extra) bool {
		return !e.always && (e.text == nil || !slices.ContainsFunc(rows, func(row Row) bool { return e.text(row) != "" }))
	})
	for _, e := range extras {
		columns = append(columns, e.name)
	}
	sheet := exports.NewSheet(columns)
	for _, row := range rows {
		cells := row.Cells()
		for _, e := range extras {
			if e.text == nil {
				cells = append(cells, currency)
			} else {
				cells = append(cells, e.text(row))
			}
		}
		sheet.Add(cells...)
	}
	return sheet.Bytes()
}

// unconvertedText is what the row's revenue lacks, or its ltv if only that was asked for.
func (r Row) unconvertedText() string {
	if slices.Contains(namesOf(r.answer.Metrics), "revenue") {
		return plainAmounts(r.sum.unconverted)
	}
	return plainAmounts(r.sum.unconvertedLTV)
}

func plainAmounts(list []money.Unconverted) string {
	var sums []string
	for _, sum := range list {
		sums = append(sums, sum.Currency+" "+sum.Amount.String())
	}
	return strings.Join(sums, "; ")
}
