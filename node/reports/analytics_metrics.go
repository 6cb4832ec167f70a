package reports

import (
	"tapline/storage/money"
	"tapline/storage/reports"
)

// eventNames is what a query can ask for. All but the last are the default.
var eventNames = []string{"clicks", "installs", "reinstalls", "opens", "leads", "revenue", "ltv"}

// metricsOf returns what must be read for one of eventNames.
func metricsOf(event string) []reports.Metric {
	if event == "ltv" {
		return []reports.Metric{reports.Cohort, reports.CohortRevenue}
	}
	return []reports.Metric{reports.Metric(event)}
}

// metricValue returns the value of one of eventNames, and a number that sorts as it does.
func metricValue(event string, f reports.Figures) (value any, size int64) {
	switch event {
	case "clicks":
		size = f.Clicks
	case "installs":
		size = f.Installs
	case "reinstalls":
		size = f.Reinstalls
	case "opens":
		size = f.Opens
	case "leads":
		size = f.Leads
	case "revenue":
		return f.Revenue, int64(f.Revenue)
	case "ltv":
		var each money.Amount
		if f.Cohort > 0 {
			each = f.CohortRevenue.Per(f.Cohort)
		}
		return each, int64(each)
	}
	return size, size
}
