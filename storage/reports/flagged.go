package reports

import (
	"tapline/storage"
)

// FlaggedInstalls counts a period's first installs that have a fraud flag, by each of two
// dimensions of their tap. It reads raw rows, and finding the taps is most of its work.
// Those that have an ad and no tap are left to InstallsFromAds.
func FlaggedInstalls(
	q storage.Querier, accountID int64, from, to storage.Time, first, second Dimension,
) (byFirst, bySecond map[string]int64, err error) {
	byFirst, bySecond = map[string]int64{}, map[string]int64{}
	result, err := Read(q, Query{
		AccountID: accountID, Edges: []storage.Time{from, to}, GroupBy: []Dimension{first, second}, Metrics: []Metric{Flagged},
	})
	for key, figures := range result.Groups {
		byFirst[key.Values[0]] += figures.Flagged
		bySecond[key.Values[1]] += figures.Flagged
	}
	return byFirst, bySecond, err
}
