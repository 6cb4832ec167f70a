package reports

import (
	"context"
	"fmt"

	"tapline/node/frame/refusal"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

const weeksFollowed = 8

// Cohorts is how many devices came back after their first install.
type Cohorts struct {
	Scope
	Devices   int64    `json:"devices" jsonschema:"The window's first installs that have a device id."`
	Untracked int64    `json:"untracked" jsonschema:"Those that have none, and so cannot be followed."`
	Day1      Ratio    `json:"day_1" jsonschema:"The devices active on day 1, of those in mature cohorts."`
	Day7      Ratio    `json:"day_7" jsonschema:"The same on day 7."`
	Day30     Ratio    `json:"day_30" jsonschema:"The same on day 30."`
	Weeks     []Week   `json:"weeks" jsonschema:"Each week in which a device installed, oldest first."`
	Counted   []Cohort `json:"cohorts" jsonschema:"Which days count for each figure."`

	answer *Answer
}

// Week is the devices that installed in one week of the window's zone.
type Week struct {
	Monday  string  `json:"monday" jsonschema:"The week's first day, which can be before the window's."`
	Devices int64   `json:"devices" jsonschema:"Its first installs in the window that have a device id."`
	Active  []Ratio `json:"active" jsonschema:"Those active on days 7 to 13, 14 to 20 and so on, for up to eight weeks that have ended."`
}

// ComponentName is the name in the API's document.
func (Week) ComponentName() string { return "CohortWeek" }

var (
	devicesMetric = Metric{
		Name: "devices", Label: "Devices", Kind: Count, About: "First installs with a device id.",
		age: &soFar, needs: []reports.Metric{reports.Cohort},
		value: func(s *sum) Value {
			return Value{Known: true, Count: s.aged(soFar).Tracked, Installs: s.aged(soFar).Installs}
		},
	}
	dailyRetention  = Metrics("retention_d1", "retention_d7", "retention_d30")
	weeklyRetention = retentionByWeek()
)

func retentionByWeek() (list []Metric) {
	for week := 1; week <= weeksFollowed; week++ {
		at := age{7 * week, 7*week + 6}
		about := fmt.Sprintf("Active on any of days %d to %d.", at.first, at.last)
		list = append(list, retentionIn(at).named(fmt.Sprint("retention_w", week), fmt.Sprint("Week ", week), about))
	}
	return list
}

// Cohorts follows a scope's first installs.
func (r *Reporter) Cohorts(ctx context.Context, account accounts.Account, scope Scope) (Cohorts, error) {
	for _, f := range scope.Filters {
		if !reports.Cohort.Has([]reports.Dimension{f.Dimension}) {
			return Cohorts{}, refusal.InvalidField(string(f.Dimension), "cannot filter installs")
		}
	}
	scope.Window.Comparison = nil
	answers, err := r.Analytics.Ask(ctx, account, Question{
		Scope: scope, OverTime: true, ByWeek: true, Metrics: append(append([]Metric{devicesMetric}, dailyRetention...), weeklyRetention...),
	})
	if err != nil {
		return Cohorts{}, err
	}
	a := answers[0]
	total := a.Total()
	devices := total.Of("devices")
	c := Cohorts{
		Scope: scope, Devices: devices.Count, Untracked: devices.Installs - devices.Count,
		Day1: total.Of("retention_d1").Share, Day7: total.Of("retention_d7").Share, Day30: total.Of("retention_d30").Share,
		Weeks: []Week{}, Counted: append([]Cohort{}, a.Cohorts()...), answer: a,
	}
	c.Window.Partial = a.Partial
	for _, g := range a.Series() {
		if g.Of("devices").Count > 0 {
			c.Weeks = append(c.Weeks, weekOf(g))
		}
	}
	return c, nil
}

func weekOf(g Group) Week {
	week := Week{Monday: mondayOf(g.Time), Devices: g.Of("devices").Count, Active: []Ratio{}}
	for _, m := range weeklyRetention {
		if active := g.value(m); active.Known {
			week.Active = append(week.Active, active.Share)
		}
	}
	return week
}
