package reports

import (
	"context"
	"maps"
	"slices"
	"time"

	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/reports"
)

// CohortDays is the usual length of a cohort's window.
const CohortDays = 90

const weeksFollowed = 8

// Cohorts is how many devices came back after their first install.
type Cohorts struct {
	Devices   int64 `json:"devices"`
	Untracked int64 `json:"untracked"` // first installs with no device id
	// Each is the devices active on exactly that day, of those for which it has begun.
	Day1  Ratio  `json:"day_1"`
	Day7  Ratio  `json:"day_7"`
	Day30 Ratio  `json:"day_30"`
	Weeks []Week `json:"weeks"` // oldest first
}

// Week is the devices that installed in one UTC week, from its Monday.
type Week struct {
	Monday  string `json:"monday"`
	Devices int64  `json:"devices"`
	// Active has an entry for each of the next eight weeks that has begun.
	Active []Ratio `json:"active"`
}

// weekOf counts from the Monday before 1 January 1970, a Thursday.
func weekOf(day int64) int64 { return (day + 3) / 7 }

// Cohorts follows the first installs of the last 7 to 365 UTC days.
func (r *Reporter) Cohorts(
	ctx context.Context, accountID int64, days int, filter reports.CohortFilter,
) (c Cohorts, err error) {
	if days < 7 || days > 365 {
		return c, refusal.InvalidField("days", "must be from 7 to 365")
	}
	tomorrow := storage.Time(reports.DayOf(r.now())).Add(day)
	today := int64(tomorrow)/day.Milliseconds() - 1
	weeks := map[int64]*Week{}
	count := func(m reports.Member) error {
		if !m.Tracked {
			c.Untracked++
			return nil
		}
		c.Devices++
		for later, ratio := range map[int64]*Ratio{1: &c.Day1, 7: &c.Day7, 30: &c.Day30} {
			if m.Day+later <= today {
				ratio.count(slices.Contains(m.ActiveDays, m.Day+later))
			}
		}
		first := weekOf(m.Day)
		if weeks[first] == nil {
			monday := storage.Time((first*7 - 3) * day.Milliseconds()).UTC().Format(time.DateOnly)
			weeks[first] = &Week{Monday: monday, Active: make([]Ratio, min(weekOf(today)-first, weeksFollowed))}
		}
		weeks[first].Devices++
		for i := range weeks[first].Active {
			weeks[first].Active[i].count(slices.ContainsFunc(m.ActiveDays, func(active int64) bool {
				return weekOf(active) == first+1+int64(i)
			}))
		}
		return nil
	}
	period := reports.Period{AccountID: accountID, From: tomorrow.Add(-time.Duration(days) * day), To: tomorrow}
	err = r.turns.View(ctx, func(q storage.Querier) error { return period.EachMember(q, filter, count) })
	for _, week := range slices.Sorted(maps.Keys(weeks)) {
		c.Weeks = append(c.Weeks, *weeks[week])
	}
	return c, err
}

func (r *Ratio) count(hit bool) {
	if r.Whole++; hit {
		r.Part++
	}
}
