package reports

import (
	"math"

	"tapline/storage"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// Totals are the figures that the rollups hold. Installs are first installs.
type Totals struct {
	Clicks          int64        `json:"clicks"`
	Installs        int64        `json:"installs"`
	MatchedInstalls int64        `json:"matched_installs"`
	Reinstalls      int64        `json:"reinstalls"`
	Opens           int64        `json:"opens"`
	Leads           int64        `json:"leads"`
	Revenue         money.Amount `json:"revenue"`
	ReopenEvents    int64        `json:"reopen_events"`
	ReopenRevenue   money.Amount `json:"reopen_revenue"`
}

// Conversion is first installs per hundred clicks.
func (t Totals) Conversion() float64 { return perHundred(t.Installs, t.Clicks) }

func (t Totals) plus(other reports.Figures) Totals {
	other.Add(reports.Figures{Lasting: reports.Lasting{Totals: reports.Totals(t)}})
	return Totals(other.Totals)
}

// Change is the rise from before to now in percent, to one decimal. It is nil
// for a change from zero.
func Change(now, before float64) *float64 {
	switch {
	case now == before:
		return new(0.0)
	case before == 0:
		return nil
	}
	return new(math.Round(1000*(now-before)/math.Abs(before)) / 10)
}

// Day is the totals of a UTC day, or of the part of it that is in the range.
type Day struct {
	Date    string            `json:"date"`
	Devices map[string]Totals `json:"devices"` // ios, android, desktop and other
}

// Series is a range, day by day and in all.
type Series struct {
	Days  []Day  `json:"days"`
	Total Totals `json:"total"`
	// Unconverted is what the total's revenue leaves out.
	Unconverted []money.Unconverted `json:"unconverted"`
}

// readSeries reads a broken first day apart, so that the others can come from the rollups.
func readSeries(q storage.Querier, query reports.Query) (s Series, err error) {
	from, to := query.Edges[0], query.Edges[1]
	var midnights []storage.Time
	for at := storage.Time(reports.DayOf(from)); at < to; at = at.Add(day) {
		s.Days = append(s.Days, Day{at.UTC().Format("2006-01-02"), map[string]Totals{}})
		midnights = append(midnights, at.Add(day))
	}
	lacking, err := reports.ReadUnconverted(q, query, reports.Revenue)
	if err != nil {
		return s, err
	}
	s.Unconverted = lacking.Total()
	query.GroupBy = []reports.Dimension{reports.Device}
	for first, edges := range [][]storage.Time{{from, midnights[0]}, midnights} {
		query.Edges = edges
		result, err := reports.Read(q, query)
		if err != nil {
			return s, err
		}
		for key, figures := range result.Groups {
			s.Days[first+key.Bucket].Devices[key.Values[0]] = Totals(figures.Totals)
			s.Total = s.Total.plus(figures)
		}
	}
	return s, nil
}

// perHundred is part per hundred of whole, to one decimal. It is 0 for an empty whole.
func perHundred(part, whole int64) float64 {
	if whole <= 0 {
		return 0
	}
	return math.Round(1000*float64(part)/float64(whole)) / 10
}
