package reports

import (
	"context"
	"math"
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

// Excerpt is some of the totals of a scope, for a visitor who is not in the account and cannot change its filters.
type Excerpt struct {
	Account accounts.Account
	Scope   Scope
	Metrics []Metric
}

// ShownExcerpt holds nothing but an excerpt's own metrics.
type ShownExcerpt struct {
	Tiles  []ui.Tile
	Chart  ui.Chart
	Caveat string
	ByLink *Answer
}

// charts are those that draw one of the excerpt's metrics.
func (e Excerpt) charts() []ui.Option {
	return slices.DeleteFunc(slices.Clone(chartMetrics), func(o ui.Option) bool {
		return o.Value != "" && !slices.Contains(namesOf(e.Metrics), o.Value)
	})
}

// ShowExcerpt gives the visit a range picker and no filters.
func (r *Reporter) ShowExcerpt(v *ui.Visit, e Excerpt) (shown ShownExcerpt, err error) {
	var series Series
	p := r.passFor(e.Account)
	series.ask(p, e.Scope.ForChart(), shownMetrics)
	p.ask(func(answers []*Answer) { shown.ByLink = answers[0] },
		Question{Scope: e.Scope, Metrics: e.Metrics, By: []reports.Dimension{reports.Link}})
	if err := r.turns.View(v.Context(), p.run); err != nil {
		return shown, err
	}
	v.Account = accounts.Account{Currency: e.Account.Currency, TimeZone: e.Account.TimeZone}
	v.Scope = Scoping{}.controls(v, Scope{Window: e.Scope.Window}, ValueNames{})
	v.Scope.Dimensions = nil
	for _, m := range e.Metrics {
		shown.Tiles = append(shown.Tiles, series.Tile(v, m.Name, ""))
	}
	shown.Chart, shown.Caveat = series.chartOf(v, e.charts()), series.Caveat()
	return shown, nil
}

// ExcerptCSV has a row for each link, or else for each day or hour.
func (r *Reporter) ExcerptCSV(ctx context.Context, e Excerpt, byLink bool) ([]byte, error) {
	query := Query{Window: e.Scope.Window, Filters: e.Scope.Filters, Event: namesOf(e.Metrics), GroupBy: []string{timeseries}}
	if query.limit = math.MaxInt32; byLink {
		query.GroupBy = []string{string(reports.Link)}
	}
	report, err := r.Analytics.Run(ctx, e.Account, query)
	if err != nil {
		return nil, err
	}
	return report.CSV(), nil
}
