package reports

import (
	"slices"

	"tapline/storage"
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
