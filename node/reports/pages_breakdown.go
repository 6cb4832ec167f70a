package reports

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage/money"
	"tapline/storage/reports"
)

var breakdownPage = newPage("breakdown")

type breakdown struct {
	ui.Paged[breakdownRow]
	Report     Report
	By         string
	Dimensions []reports.Dimension
	Headings   []string
	Kept       url.Values // what the form must carry over
	Download   string
	RawRows    []ui.Option // the datasets that can take the filters
	RawQuery   url.Values
	Credit     string
}

type breakdownRow struct {
	Name, Keep, Exclude string // the paths are empty for a value that a filter cannot name
	Cells               []breakdownCell
}

type breakdownCell struct {
	Text        string
	Unconverted []money.Unconverted
}

func (p *pages) runBreakdown(v *ui.Visit, within Scope) (Report, error) {
	by := cmp.Or(v.Query("by"), "link")
	params := within.Window.Params()
	params.Set("group_by", by)
	params.Set("limit", "1000")
	params.Set("attribution", v.Query("attribution"))
	if !isDimension(by) {
		return Report{}, refusal.InvalidField("by", "must be one of %s", dimensionsFor(v))
	}
	if !slices.Contains(dimensionsFor(v), reports.Dimension(by)) {
		return Report{}, errMemberDimension
	}
	for _, f := range within.Filters {
		params.Set(string(f.Dimension), FilterParameter(f))
	}
	query, err := ParseQuery(params, v.Account, v.Now().UTC())
	if err != nil {
		return Report{}, err
	}
	return p.Analytics.Run(v.Context(), v.Account, query)
}

func (p *pages) showBreakdown(v *ui.Visit, within Scope) error {
	report, err := p.runBreakdown(v, within)
	if err != nil {
		return err
	}
	b := breakdown{
		Report: report, By: report.GroupBy[0], Dimensions: dimensionsFor(v), Kept: v.URL.Query(), Credit: p.geoCredit(),
	}
	b.Download = v.Path("overview", "breakdown.csv") + "?" + b.Kept.Encode()
	b.RawRows, b.RawQuery = rawRows(v, report)
	b.Kept.Del("by")
	b.Kept.Del("page")
	var rows []breakdownRow
	for _, row := range report.Data {
		b.Headings, rows = row.Columns[1:], append(rows, presentRow(v, b.By, row))
	}
	b.Paged = ui.PaginateAll(v, rows)
	return v.Render(breakdownPage, "Breakdown", b)
}

func presentRow(v *ui.Visit, by string, row Row) breakdownRow {
	value := fmt.Sprint(row.Cells[0])
	shown := breakdownRow{Name: valueName(by, value)}
	if value != "" && value == strings.TrimSpace(value) && !strings.Contains(value, ",") && value[0] != '-' {
		excluded := "-" + value
		if already := v.Query(by); strings.HasPrefix(already, "-") {
			excluded = already + "," + excluded
		}
		shown.Keep, shown.Exclude = v.With(by, value), v.With(by, excluded)
	}
	for i, cell := range row.Cells[1:] {
		text := "–"
		switch n := cell.(type) {
		case int64:
			text = ui.Count(n)
		case float64:
			if row.Cells[1] != int64(0) { // no clicks, no conversion
				text = ui.Percent(n)
			}
		case money.Amount:
			text = ui.Money(v.Account.Currency, n)
		}
		shown.Cells = append(shown.Cells, breakdownCell{Text: text})
		if row.Columns[1+i] == string(reports.Revenue) {
			shown.Cells[i].Unconverted = row.Unconverted
		}
	}
	return shown
}
