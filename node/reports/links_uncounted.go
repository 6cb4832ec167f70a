package reports

import (
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/reports"
)

// UncountedClicks returns, by Seq, how many more clicks reports have than the links' counters.
// Pass the view that the links were read in.
func (r *Reporter) UncountedClicks(q storage.Querier, accountID int64, list []links.Link) (map[int64]int64, error) {
	slugs := make([]string, len(list))
	for i := range list {
		slugs[i] = list[i].Slug
	}
	result, err := reports.Read(q, reports.Query{
		AccountID: accountID, ReengagementHours: r.windows.ReengagementHours, Metrics: []reports.Metric{reports.ClickCount},
		Edges:   []storage.Time{0, storage.At(r.now().UTC().Truncate(day).Add(2 * day))},
		GroupBy: []reports.Dimension{reports.Link}, Filters: []reports.Filter{{Dimension: reports.Link, Values: slugs}},
	})
	uncounted := map[int64]int64{}
	for _, link := range list {
		if more := result.Groups[reports.Key{Values: [4]string{link.Slug}}].Clicks - link.ClickCount; more > 0 {
			uncounted[link.Seq] = more
		}
	}
	return uncounted, err
}
