package reports

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"tapline/node/frame/refusal"
)

const (
	lastHours = "24h" // the one preset that is not whole days
	allTime   = "all"
)

// A preset is a window with a name. It is some days, or else a unit of the calendar.
type preset struct {
	name, label string
	days        int
	months      int  // in the unit. With neither these nor days, it is a week from Monday.
	past        bool // it is the last one that has ended, not the one that holds today
}

var presets = []preset{
	{name: "today", label: "Today", days: 1},
	{name: "yesterday", label: "Yesterday", days: 1, past: true},
	{name: lastHours, label: "Last 24 hours", days: 1},
	{name: "7d", label: "Last 7 days", days: 7},
	{name: "14d", label: "Last 14 days", days: 14},
	{name: "30d", label: "Last 30 days", days: 30},
	{name: "90d", label: "Last 90 days", days: 90},
	{name: "365d", label: "Last 365 days", days: 365},
	{name: "this_week", label: "This week"},
	{name: "last_week", label: "Last week", past: true},
	{name: "this_month", label: "This month", months: 1},
	{name: "last_month", label: "Last month", months: 1, past: true},
	{name: "this_quarter", label: "This quarter", months: 3},
	{name: "last_quarter", label: "Last quarter", months: 3, past: true},
	{name: "this_year", label: "This year", months: 12},
	{name: "last_year", label: "Last year", months: 12, past: true},
	{name: allTime, label: "All time", days: maxDays},
}

var intervals = presetNames()

func presetNames() (names []string) {
	for _, p := range presets {
		names = append(names, p.name)
	}
	return names
}

// presetIn reads the API's interval, which a screen's address calls range.
func presetIn(params url.Values, usual string) (preset, error) {
	field := "interval"
	if params.Get(field) == "" {
		field = "range"
	}
	place := slices.Index(intervals, cmp.Or(params.Get(field), usual))
	if place < 0 {
		return preset{}, refusal.InvalidField(field, "must be one of %s", strings.Join(intervals, ", "))
	}
	return presets[place], nil
}

// dates returns the preset's first and last day.
func (p preset) dates(today time.Time) (first, last time.Time) {
	switch {
	case p.days > 0:
		first = today.AddDate(0, 0, 1-p.days)
	case p.months > 0:
		first = time.Date(today.Year(), today.Month()-(today.Month()-1)%time.Month(p.months), 1, 0, 0, 0, 0, time.UTC)
	default:
		first = today.AddDate(0, 0, -(int(today.Weekday())+6)%7)
	}
	if p.past {
		return p.before(first)
	}
	return first, today
}

// before returns the whole period that ends on the eve of one that begins at first.
func (p preset) before(first time.Time) (time.Time, time.Time) {
	eve := first.AddDate(0, 0, -1)
	if p.months > 0 {
		return first.AddDate(0, -p.months, 0), eve
	}
	return first.AddDate(0, 0, -cmp.Or(p.days, 7)), eve
}
