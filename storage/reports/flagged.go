package reports

import (
	"tapline/storage"
	"tapline/storage/installs"
)

// Flagged installs keep their tap's dimensions even if the credit was withheld.
var flaggedSources = []*Source{flaggedOf(Installs, storedTap("r.matched_click_id")), flaggedOf(erasedInstalls, keptTap("r.tap"))}

func flaggedOf(s *Source, behind tap) *Source {
	return &Source{
		table: s.table, time: s.time,
		counted:    installs.FlaggedSQL("r.") + ` AND (r.ad_campaign_seq IS NULL OR r.matched_link_seq IS NOT NULL)`,
		metrics:    map[Metric]string{InstallCount: "1"},
		dimensions: inherited(credit{"r.matched_link_seq", "NULL", "NULL"}, behind, nil),
	}
}

// FlaggedInstalls counts a period's first installs that have a fraud flag, by each of two
// dimensions of their tap. It reads raw rows, and finding the taps is most of its work.
// Those that have an ad and no tap are left to InstallsFromAds.
func FlaggedInstalls(
	q storage.Querier, accountID int64, from, to storage.Time, first, second Dimension,
) (byFirst, bySecond map[string]int64, err error) {
	byFirst, bySecond = map[string]int64{}, map[string]int64{}
	rows := scan{
		accountID: accountID,
		from:      int64(from),
		to:        int64(to),
		groupBy:   []Dimension{first, second},
		metrics:   []Metric{InstallCount},
	}
	err = rows.run(q, func(g group) error {
		byFirst[g.First] += g.Installs
		bySecond[g.Second] += g.Installs
		return nil
	}, flaggedSources...)
	return byFirst, bySecond, err
}
