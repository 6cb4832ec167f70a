package reports

import (
	"reflect"
	"slices"
	"strconv"

	"tapline/node/frame/api/glossary"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/reports"
)

var (
	attributions = []string{latestOpen, firstTouch}
	groupings    = append([]string{timeseries}, glossary.Strings(reports.Dimensions()...)...)
)

// Choices gives the API's document the closed sets.
func (Report) Choices() map[string][]string {
	return map[string][]string{"event": namesOf(metrics), "group_by": groupings, "attribution": attributions}
}

// Choices gives the API's document the closed sets.
func (Window) Choices() map[string][]string {
	return map[string][]string{"interval": intervals, "granularity": {byHour, byDay}}
}

// ComponentName is the row's name in the API's document.
func (Row) ComponentName() string { return "AnalyticsRow" }

// JSONKeys gives the type of each column that a row can have.
func (Row) JSONKeys() map[string]reflect.StructField {
	text := reflect.StructField{Type: reflect.TypeFor[string]()}
	keys := keysOf(metrics)
	keys[timeColumn] = text
	for _, dimension := range reports.Dimensions() {
		keys[string(dimension)] = text
	}
	return keys
}

func keysOf(list []Metric) map[string]reflect.StructField {
	keys := map[string]reflect.StructField{}
	for _, m := range list {
		keys[m.Name] = reflect.StructField{
			Type: reflect.PointerTo(reflect.TypeOf(Value{Kind: m.Kind, Known: true}.Cell())),
			Tag:  reflect.StructTag("jsonschema:" + strconv.Quote(m.About+" Null if it cannot be worked out.")),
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
