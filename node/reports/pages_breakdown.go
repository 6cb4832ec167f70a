package reports

import (
	"cmp"
	"net/url"
	"slices"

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
		b.Headings, rows = report.metricColumns(), append(rows, presentRow(v, b.By, row))
	}
	b.Paged = ui.PaginateAll(v, rows)
	return v.Render(breakdownPage, "Breakdown", b)
}

func presentRow(v *ui.Visit, by string, row Row) breakdownRow {
	d, name := reports.Dimension(by), row.Values[0]
	shown := breakdownRow{Name: valueName(by, name), Keep: row.answer.Keeping(v, d, name), Exclude: row.answer.Excluding(v, d, name)}
	for _, m := range row.answer.Metrics {
		value := row.value(m)
		shown.Cells = append(shown.Cells, breakdownCell{value.Text(v.Account.Currency), value.LeftOut.Unconverted})
	}
	return shown
}
