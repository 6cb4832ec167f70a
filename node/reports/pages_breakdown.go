package reports

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage/money"
	"tapline/storage/reports"
)

const zoneCookie = "tapline_zone" // set by figures.js

var (
	breakdownPage = newPage("breakdown")

	// A viewer is not shown where a person is.
	memberDimensions = []reports.Dimension{"city", "region"}
)

type breakdown struct {
	ui.Paged[breakdownRow]
	Report     Report
	By         string
	Dimensions []reports.Dimension
	Headings   []string
	Filters    []chip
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

type chip struct{ Text, Remove string }

func dimensionsFor(v *ui.Visit) []reports.Dimension {
	return slices.DeleteFunc(reports.Dimensions(), func(d reports.Dimension) bool {
		return !v.CanEdit() && slices.Contains(memberDimensions, d)
	})
}

func zoneOf(v *ui.Visit) string {
	if cookie, err := v.Cookie(zoneCookie); err == nil && v.Query("tz") == "" {
		if zone, err := time.LoadLocation(cookie.Value); err == nil && zone != time.Local {
			return zone.String()
		}
	}
	return v.Query("tz")
}

func (p *pages) runBreakdown(v *ui.Visit, within Range) (Report, error) {
	by := cmp.Or(v.Query("by"), "link")
	params := url.Values{"interval": {within.Name}, "tz": {zoneOf(v)}, "group_by": {by}, "limit": {"1000"}}
	params.Set("attribution", v.Query("attribution"))
	if !isDimension(by) {
		return Report{}, refusal.InvalidField("by", "must be one of %s", dimensionsFor(v))
	}
	for _, d := range reports.Dimensions() {
		values := v.URL.Query()[string(d)]
		if (values != nil || by == string(d)) && !slices.Contains(dimensionsFor(v), d) {
			return Report{}, refusal.New(http.StatusForbidden, "insufficient_role", "Cities and regions need the member role.")
		} else if values != nil {
			params[string(d)] = values
		}
	}
	query, err := ParseQuery(params, v.Now().UTC())
	if err != nil {
		return Report{}, err
	}
	return p.Analytics.Run(v.Context(), v.Account, query)
}

func (p *pages) showBreakdown(v *ui.Visit, within Range) error {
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
	for _, f := range report.Filters {
		var names []string
		for _, value := range f.Values {
			names = append(names, valueName(string(f.Dimension), value))
		}
		verb := map[bool]string{false: " is ", true: " is not "}[f.Exclude]
		text := ui.Label(string(f.Dimension)) + verb + strings.Join(names, " or ")
		b.Filters = append(b.Filters, chip{text, v.With(string(f.Dimension), "")})
	}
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
