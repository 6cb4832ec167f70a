package reports

import (
	"cmp"
	"net/url"
	"slices"

	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage/reports"
)

var breakdownPage = newCellsPage("breakdown")

type breakdown struct {
	ui.Paged[breakdownRow]
	Report            Report
	By                string
	Headings          []ui.Heading
	Total             []cell
	Metrics           []metricChoice
	Cautions, Counted []string
	Download          string
	RawRows           []ui.Option // the datasets that can take the filters
	RawQuery          url.Values
	Credit            string
}

type breakdownRow struct {
	Name, Keep, Exclude string
	Cells               []cell
}

type metricChoice struct {
	Metric
	Shown bool
}

func breakdownQuery(v *ui.Visit, scope Scope) (query Query, headings []ui.Heading, err error) {
	by := reports.Dimension(cmp.Or(v.Query("by"), "link"))
	if !isDimension(string(by)) {
		return query, nil, refusal.InvalidField("by", "must be one of %s", dimensionsFor(v))
	} else if !slices.Contains(dimensionsFor(v), by) {
		return query, nil, errMemberDimension
	}
	query = Query{Window: scope.Window, Filters: scope.Filters, GroupBy: []string{string(by)}, limit: valuesLimit.Most}
	if query.Attribution, err = parseAttribution(v.Query("attribution")); err != nil {
		return query, nil, err
	}
	named := listParameter(v.URL.Query(), "event")
	if query.Event, err = parseMetrics(named); err != nil {
		return query, nil, err
	} else if len(named) == 0 && by == reports.EventName { // only events have a name
		query.Event = []string{"events", "purchases", "payers", "revenue"}
	}
	headings = []ui.Heading{{Name: string(by), Label: DimensionName(by)}}
	for _, m := range query.question().Metrics {
		headings = append(headings, headingOf(m))
	}
	usual := max(0, slices.IndexFunc(query.question().Metrics, query.question().canWorkOut))
	query.order = v.Headings("sort", "-"+headings[1+usual].Name, headings)
	return query, headings, nil
}

func (p *pages) showBreakdown(v *ui.Visit, scope Scope) error {
	query, headings, err := breakdownQuery(v, scope)
	if err != nil {
		return err
	}
	report, err := p.Analytics.Run(v.Context(), v.Account, query)
	if err != nil {
		return err
	}
	names, err := ValueNamesOf(v)
	if err != nil {
		return err
	}
	a, by := report.Totals.answer, reports.Dimension(report.GroupBy[0])
	b := breakdown{
		Report: report, By: string(by), Headings: headings, Total: report.cells(report.Totals), Credit: p.geoCredit(),
		Cautions: cautions(a, a.rowLevel(), report.Currency), Counted: countedDays(a),
		Download: v.Path("overview", "breakdown.csv") + "?" + v.Without().Encode(),
	}
	if report.Previous != nil && report.Previous.Partial {
		b.Cautions = append(b.Cautions, "The comparison needs rows that are no longer kept, so no change is shown.")
	}
	b.RawRows, b.RawQuery = rawRows(v, report)
	for _, m := range metrics {
		b.Metrics = append(b.Metrics, metricChoice{m, slices.Contains(query.metricColumns(), m.Name)})
	}
	b.Paged, err = ui.Paginate(v, func(limit, offset int) (rows []breakdownRow, _ error) {
		for _, row := range report.Data[min(offset, len(report.Data)):min(offset+limit, len(report.Data))] {
			value := row.Values[0]
			rows = append(rows, breakdownRow{names.Of(by, value), scope.Keeping(v, by, value), scope.Excluding(v, by, value), report.cells(row)})
		}
		return rows, nil
	})
	if err != nil {
		return err
	}
	return v.Render(breakdownPage, "Breakdown", b)
}

// cells shows no change against a period that lacks days, or from one.
func (r Report) cells(row Row) (cells []cell) {
	for _, m := range row.answer.Metrics {
		value := row.value(m)
		shown := cellOf(value, r.Currency)
		if r.Previous != nil && !r.Partial && !r.Previous.Partial {
			shown.Change = changeText(value.ChangeFrom(r.before(row.Group, m)))
		}
		cells = append(cells, shown)
	}
	return cells
}

func changeText(change *float64) string {
	switch {
	case change == nil:
		return ""
	case *change > 0:
		return "+" + ui.Percent(*change)
	case *change < 0:
		return "−" + ui.Percent(-*change)
	}
	return "±0%"
}
