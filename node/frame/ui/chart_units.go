package ui

import (
	"slices"
	"time"
)

// A chartUnit is the time that a column stands for, and the layouts that name it.
type chartUnit struct {
	name, title, label string
	begins             func(time.Time) bool
}

// unitFor keeps the columns wide enough to point at.
func unitFor(days []ChartDay) chartUnit {
	always := func(time.Time) bool { return true }
	switch {
	case len(days) > 0 && len(days[0].Date) > len(time.DateOnly):
		return chartUnit{"hour", "Mon 15:04", "15:04", always}
	case len(days) > 750:
		return chartUnit{"month", "January 2006", "Jan 2006", func(t time.Time) bool { return t.Day() == 1 }}
	case len(days) > 125:
		return chartUnit{"week", "Week from 2 Jan", "2 Jan", func(t time.Time) bool { return t.Weekday() == time.Monday }}
	}
	return chartUnit{"day", "Mon 2 Jan", "2 Jan", always}
}

func (u chartUnit) fold(days []ChartDay) (columns []ChartDay) {
	for i, day := range days {
		if i == 0 || u.begins(momentOf(day.Date)) {
			columns = append(columns, ChartDay{day.Date, slices.Clone(day.Values)})
			continue
		}
		for series, n := range day.Values {
			columns[len(columns)-1].Values[series] += n
		}
	}
	return columns
}

func momentOf(date string) time.Time {
	moment, err := time.Parse(time.DateOnly, date)
	if err != nil {
		moment, _ = time.Parse(time.RFC3339, date) // a report wrote it
	}
	return moment
}
