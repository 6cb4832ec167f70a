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

// Chart draws the metric that a page's visit asks for.
func (s Series) Chart(v *ui.Visit) ui.Chart {
	metric := chartMetrics[max(0, slices.IndexFunc(chartMetrics, func(o ui.Option) bool {
		return o.Value == v.Query("chart")
	}))]
	write := func(n float64) string { return ui.Count(int64(n)) }
	if metric.Value == "revenue" {
		write = func(n float64) string {
			return ui.Money(v.Account.Currency, money.Amount(math.Round(n*float64(money.Unit))))
		}
	}
	days := make([]ui.ChartDay, len(s.Days))
	for i, day := range s.Days {
		days[i].Date = day.Date
		for _, device := range ui.ChartDevices {
			days[i].Values = append(days[i].Values, metricOf(metric.Value, day.Devices[device]))
		}
	}
	return ui.NewChart(chartMetrics, metric, days, write)
}

func metricOf(name string, t Totals) float64 {
	switch name {
	case "installs":
		return float64(t.Installs)
	case "opens":
		return float64(t.Opens)
	case "leads":
		return float64(t.Leads)
	case "revenue":
		return ui.Units(t.Revenue)
	}
	return float64(t.Clicks)
}
