package reports

import (
	"math"
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage/money"
)

var chartMetrics = []ui.Option{
	{Label: "Clicks"}, {Value: "installs", Label: "Installs"}, {Value: "opens", Label: "Opens"},
	{Value: "leads", Label: "Leads"}, {Value: "revenue", Label: "Revenue"},
}

// ForChart returns the scope with today or yesterday cut into hours, since one column would show nothing.
func (s Scope) ForChart() Scope {
	if w := s.Window; w.Interval == "today" || w.Interval == "yesterday" {
		from, until := w.Span()
		s.Window = hoursIn(w.zone, from, until)
		s.Window.Interval, s.Window.Comparison = w.Interval, w.Comparison
	}
	return s
}

// Chart draws the metric that a page's visit asks for.
func (s Series) Chart(v *ui.Visit) ui.Chart { return s.chartOf(v, chartMetrics) }

func (s Series) chartOf(v *ui.Visit, offered []ui.Option) ui.Chart {
	metric := offered[max(0, slices.IndexFunc(offered, func(o ui.Option) bool {
		return o.Value == v.Query("chart")
	}))]
	name, write := metric.Value, func(n float64) string { return ui.Count(int64(n)) }
	switch name {
	case "":
		name = "clicks"
	case "revenue":
		write = func(n float64) string {
			return ui.Money(v.Account.Currency, money.Amount(math.Round(n*float64(money.Unit))))
		}
	}
	shown := s.Days
	if s.scope.Window.Interval == allTime {
		first := slices.IndexFunc(shown, func(d Day) bool { return len(d.Devices) > 0 })
		if shown = shown[len(shown)-7:]; first >= 0 {
			shown = s.Days[min(first, len(s.Days)-7):]
		}
	}
	days := make([]ui.ChartDay, len(shown))
	for i, day := range shown {
		days[i] = ui.ChartDay{Date: day.Date, Values: make([]float64, len(ui.ChartDevices))}
		for series, device := range ui.ChartDevices {
			if totals, found := day.Devices[device]; found {
				days[i].Values[series] = totals.Of(name).Number()
			}
		}
	}
	chart := ui.NewChart(offered, metric, days, write)
	chart.Unknown = s.scope.NotBy(name)
	return chart
}
