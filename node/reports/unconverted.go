package reports

import (
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/exports/spreadsheet"
	"tapline/storage/reports"
)

// lackingRevenue is what a query's money leaves out for lack of an exchange rate. Main is that
// of revenue, or of the lifetime value if only that is read.
type lackingRevenue struct{ main, ltv reports.Lacking }

func readWithLacking(q storage.Querier, query reports.Query) (result reports.Result, lacking lackingRevenue, err error) {
	if result, err = reports.Read(q, query); err != nil {
		return result, lacking, err
	}
	into := &lacking.main
	for _, metric := range []reports.Metric{reports.Revenue, reports.CohortRevenue} {
		if !slices.Contains(query.Metrics, metric) {
			continue
		}
		if *into, err = reports.ReadUnconverted(q, query, metric); err != nil {
			return result, lacking, err
		}
		into = &lacking.ltv
	}
	return result, lacking, nil
}

// addGroupsTo gives a row to each group that has nothing but unconverted amounts.
func (l lackingRevenue) addGroupsTo(groups map[reports.Key]reports.Figures) {
	for key := range l.main {
		if _, found := groups[key]; !found {
			groups[key] = reports.Figures{}
		}
	}
}

// Table is a report for a CSV file. If its revenue lacks anything, a last column says what each row's does.
func (r Report) Table() (columns []string, rows [][]any) {
	columns = r.Columns()
	if len(r.Unconverted) > 0 {
		columns = append(columns, "unconverted")
	}
	for _, row := range r.Data {
		cells := row.Cells
		if len(r.Unconverted) > 0 {
			cells = append(cells, row.unconvertedText())
		}
		rows = append(rows, cells)
	}
	return columns, rows
}

func (r Row) unconvertedText() string {
	var sums []string
	for _, sum := range r.Unconverted {
		sums = append(sums, sum.Currency+" "+sum.Amount.String())
	}
	return spreadsheet.Guard(strings.Join(sums, "; "))
}
