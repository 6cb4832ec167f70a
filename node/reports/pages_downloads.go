package reports

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"tapline/node/frame/ui"
	"tapline/node/frame/web"
	"tapline/storage/exports"
	"tapline/storage/reports"
)

// rawRows returns the datasets that have every filter of a report, and the query that exports its rows.
func rawRows(v *ui.Visit, report Report) (datasets []ui.Option, query url.Values) {
	for _, d := range []*exports.Dataset{exports.Clicks, exports.Installs, exports.Opens, exports.Events} {
		lacks := func(f reports.Filter) bool { return !d.Source.Has(f.Dimension) }
		if v.CanEdit() && !slices.ContainsFunc(report.Filters, lacks) {
			datasets = append(datasets, ui.Option{Value: d.Name, Label: ui.Label(d.Name)})
		}
	}
	query = report.Window.Params()
	if report.IsFirstTouch() {
		query.Set("attribution", firstTouch)
	}
	for _, f := range report.Filters {
		query[string(f.Dimension)] = v.URL.Query()[string(f.Dimension)]
	}
	return datasets, query
}

func (p *pages) downloadBreakdown(v *ui.Visit, scope Scope) error {
	query, _, err := breakdownQuery(v, scope)
	if err != nil {
		return err
	}
	report, err := p.Analytics.Run(v.Context(), v.Account, query)
	if err != nil {
		return err
	}
	name := report.GroupBy[0]
	if report.IsFirstTouch() {
		name += "-" + firstTouch
	}
	sendCSV(v, name, scope.Window, report.CSV())
	return nil
}

func sendCSV(v *ui.Visit, name string, w Window, file []byte) {
	first, last := w.Dates()
	attach(v, fmt.Sprintf("%s-%s-%s.csv", name, first, last))
	web.Write(v.Writer, http.StatusOK, "text/csv; charset=utf-8", file)
}

func attach(v *ui.Visit, name string) {
	v.Writer.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}
