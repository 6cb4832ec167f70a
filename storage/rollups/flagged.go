package rollups

import "tapline/storage"

// flaggedInstalls keep their tap's dimensions even if the credit was withheld.
var flaggedInstalls = &Source{
	table: Installs.table, time: Installs.time, counted: `r.fraud_flags IS NOT NULL AND ` + firstInstall,
	metrics:    map[Metric]string{InstallCount: "1"},
	dimensions: inherited(`r.matched_link_seq`, `r.matched_click_id`, nil),
}

// Flagged counts a period's first installs that have a fraud flag, by a
// dimension of their tap. It reads raw rows.
func Flagged(q storage.Querier, accountID int64, from, to storage.Time, by Dimension) (map[string]int64, error) {
	counts := map[string]int64{}
	rows := scan{accountID: accountID, from: int64(from), to: int64(to), groupBy: []Dimension{by}, metrics: []Metric{InstallCount}}
	return counts, rows.run(q, func(g group) error { counts[g.First] = g.Installs; return nil }, flaggedInstalls)
}
