package reports

import (
	"maps"
	"slices"

	"tapline/node/frame/api/glossary"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/money"
	"tapline/storage/reports"
)

var (
	attributions = []string{latestOpen, firstTouch}
	groupings    = append([]string{timeseries}, glossary.Strings(reports.Dimensions()...)...)
	intervals    = append([]string{lastHours}, slices.SortedFunc(maps.Keys(intervalDays), func(a, b string) int {
		return intervalDays[a] - intervalDays[b]
	})...)
)

// Choices gives the API's document the closed sets.
func (Report) Choices() map[string][]string {
	return map[string][]string{"event": eventNames, "group_by": groupings, "attribution": attributions}
}

// Choices gives the API's document the closed sets.
func (Window) Choices() map[string][]string {
	return map[string][]string{"interval": intervals, "granularity": {byHour, byDay}}
}

// ComponentName is the row's name in the API's document.
func (Row) ComponentName() string { return "AnalyticsRow" }

// JSONKeys returns a value of each column's type.
func (Row) JSONKeys() map[string]any {
	keys := map[string]any{"time": "", "conversion": new(float64)}
	for _, dimension := range reports.Dimensions() {
		keys[string(dimension)] = ""
	}
	for _, event := range eventNames {
		keys[event] = new(int64)
		if value, _ := metricValue(event, reports.Figures{}); value == money.Amount(0) {
			keys[event] = new(money.Amount)
		}
	}
	return keys
}

// Choices gives the values of the dimensions that have only a few.
func (Row) Choices() map[string][]string {
	lacking := []string{reports.Organic, reports.None}
	return map[string][]string{
		string(reports.Device):      clicks.DeviceTypes,
		string(reports.EventSource): glossary.Strings(activity.ReportedByApp, activity.FromWeb, activity.FromStore),
		string(reports.MatchSource): slices.Concat(glossary.Choices["match_source"], lacking),
		"cta":                       slices.Concat(clicks.Buttons, lacking),
	}
}
