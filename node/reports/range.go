package reports

import (
	"cmp"
	"time"

	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/reports"
)

const day = 24 * time.Hour

// Range is the time that a report covers. To is left out.
type Range struct {
	Name string       `json:"name"`
	From storage.Time `json:"from"`
	To   storage.Time `json:"to"`
}

// Range returns 7d, the default, which is the last 168 hours; or 30d or 90d,
// which are whole UTC days ending today.
func (r *Reporter) Range(name string) (Range, error) {
	now := r.now() + 1
	tomorrow := storage.Time(reports.DayOf(now - 1)).Add(day)
	switch cmp.Or(name, "7d") {
	case "7d":
		return Range{"7d", now.Add(-7 * day), now}, nil
	case "30d":
		return Range{name, tomorrow.Add(-30 * day), tomorrow}, nil
	case "90d":
		return Range{name, tomorrow.Add(-90 * day), tomorrow}, nil
	}
	return Range{}, refusal.InvalidField("range", "must be 7d, 30d or 90d")
}

func (r Range) previous() Range { return Range{r.Name, r.From - (r.To - r.From), r.From} }

func (r Range) of(accountID int64) reports.Period {
	return reports.Period{AccountID: accountID, From: r.From, To: r.To}
}
