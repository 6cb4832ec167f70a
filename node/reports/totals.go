package reports

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"tapline/storage"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// Coverage says what a report is about.
type Coverage struct {
	Range   Span             `json:"range" jsonschema:"The window's first moment, and the first after it."`
	Window  Window           `json:"window" jsonschema:"The time that the report covers."`
	Filters []reports.Filter `json:"filters" jsonschema:"The filters that were applied."`
}

// Span is a window as two moments.
type Span struct {
	Name storage.Text `json:"name" jsonschema:"The preset. Null if dates were given."`
	From storage.Time `json:"from" openapi:"required" jsonschema:"The first moment."`
	To   storage.Time `json:"to" openapi:"required" jsonschema:"The first moment that is left out."`
}

func (s Scope) coverage(partial bool) Coverage {
	from, until := s.Window.Span()
	s.Window.Partial = partial
	return Coverage{Span{s.Window.Interval, from, until}, s.Window, s.Filters}
}

func (s Scope) period(accountID int64) reports.Period {
	from, until := s.Window.Span()
	return reports.Period{AccountID: accountID, From: from, To: until}
}

// shownMetrics are the totals that screens show.
var shownMetrics = append(Metrics("clicks", "installs", "reinstalls", "opens", "leads", "revenue", "conversion"),
	counter("matched_installs", "Matched", "First installs that a link earned.",
		reports.MatchedInstalls, func(s *sum) int64 { return s.MatchedInstalls }),
	Metric{
		Name: "reopen_revenue", Label: "Revenue after a re-open", Kind: Money, About: "The net revenue that a link earned by opening the app.",
		needs: []reports.Metric{reports.ReopenRevenue},
		value: func(s *sum) Value { return Value{Known: true, Amount: s.ReopenRevenue} },
	},
)

// totalMetrics are the API's. The one that they add costs a pass over every event.
var totalMetrics = append(slices.Clone(shownMetrics),
	counter("reopen_events", "Events after a re-open", "Events that a link earned by opening the app.",
		reports.ReopenEvents, func(s *sum) int64 { return s.ReopenEvents }))

// Totals are a report's headline figures. In JSON, one that lacks a dimension in use is null.
type Totals struct {
	Row `json:"-"`
}

// ComponentName is their name in the API's document.
func (Totals) ComponentName() string { return "ReportTotals" }

// Choices hides those of a Row, since totals have no dimensions.
func (Totals) Choices() map[string][]string { return nil }

// JSONKeys gives each figure's type.
func (Totals) JSONKeys() map[string]reflect.StructField {
	keys := map[string]reflect.StructField{}
	for _, m := range totalMetrics {
		keys[m.Name] = reflect.StructField{
			Type: reflect.PointerTo(reflect.TypeOf(Value{Kind: m.Kind, Known: true}.Cell())),
			Tag:  reflect.StructTag("jsonschema:" + strconv.Quote(m.About+" Null if it does not have one of the filters.")),
		}
	}
	return keys
}

func totalsOf(g Group) Totals { return Totals{Row{Group: g}} }

func (t Totals) unconverted() []money.Unconverted {
	return append([]money.Unconverted{}, t.Of("revenue").LeftOut.Unconverted...)
}

// lackedBy returns the first of the scope's filters that one of some metrics does not have, or "".
func (s Scope) lackedBy(metrics ...reports.Metric) reports.Dimension {
	for _, f := range s.Filters {
		if slices.ContainsFunc(metrics, func(m reports.Metric) bool { return !m.Has([]reports.Dimension{f.Dimension}) }) {
			return f.Dimension
		}
	}
	return ""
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

// perHundred is part per hundred of whole, to one decimal. It is 0 for an empty whole.
func perHundred(part, whole int64) float64 {
	if whole <= 0 {
		return 0
	}
	return math.Round(1000*float64(part)/float64(whole)) / 10
}
