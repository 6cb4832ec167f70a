package reports

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

const timeseries = "timeseries"

// What an event can be credited to.
const (
	latestOpen = "latest_open"
	firstTouch = "first_touch"
)

var valuesLimit = fields.Limit{Usual: 100, Most: 1000}

// Query is a checked request. It is echoed in the answer.
type Query struct {
	Window      Window           `json:"window"`
	Event       []string         `json:"event"`
	GroupBy     []string         `json:"group_by"`
	Filters     []reports.Filter `json:"filters"`
	Attribution string           `json:"attribution"`

	limit int
	order ui.Order
}

// ParseQuery reads a query string. Its error is a 400.
func ParseQuery(params url.Values, account accounts.Account, now time.Time) (query Query, err error) {
	if err := refuseUnknown(params, isParameter); err != nil {
		return query, err
	}
	scope, err := ParseScope(params, account, now, Usual{Interval: "30d"})
	if query.Window, query.Filters = scope.Window, scope.Filters; err != nil {
		return query, err
	}
	if query.Event, err = parseMetrics(listParameter(params, "event")); err != nil {
		return query, err
	}
	if query.GroupBy, err = parseGroupBy(listParameter(params, "group_by")); err != nil {
		return query, err
	}
	if query.Attribution, err = parseAttribution(params.Get("attribution")); err != nil {
		return query, err
	}
	if query.order, err = parseOrder(params.Get("sort"), query.Columns()); err != nil {
		return query, err
	}
	query.limit, err = valuesLimit.Parse(params.Get("limit"))
	return query, err
}

// IsFirstTouch reports whether events count for what first brought their customer.
func (query Query) IsFirstTouch() bool { return query.Attribution == firstTouch }

// Columns names the cells of the query's rows, even if it has none.
func (query Query) Columns() []string {
	return slices.Concat(query.groupColumns(), query.metricColumns())
}

func (query Query) groupColumns() []string {
	columns := slices.Clone(query.GroupBy)
	if place := slices.Index(columns, timeseries); place >= 0 {
		columns[place] = timeColumn
	}
	return columns
}

// metricColumns adds conversion to clicks and installs.
func (query Query) metricColumns() []string {
	asked := func(name string) bool { return slices.Contains(query.Event, name) }
	if asked("clicks") && asked("installs") && !asked("conversion") {
		return append(slices.Clone(query.Event), "conversion")
	}
	return query.Event
}

func (query Query) question() Question {
	question := Question{
		Scope: Scope{query.Window, query.Filters}, Metrics: Metrics(query.metricColumns()...), FirstTouch: query.IsFirstTouch(),
	}
	for _, name := range query.GroupBy {
		if name == timeseries {
			question.OverTime = true
		} else {
			question.By = append(question.By, reports.Dimension(name))
		}
	}
	return question
}

func parseAttribution(text string) (string, error) {
	if text = cmp.Or(text, latestOpen); !slices.Contains(attributions, text) {
		return "", refusal.InvalidField("attribution", "must be %s or %s", latestOpen, firstTouch)
	}
	return text, nil
}

func parseMetrics(names []string) ([]string, error) {
	known := namesOf(metrics)
	if len(names) == 0 {
		return slices.Clone(defaultMetrics), nil
	} else if slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(known, name) }) {
		return nil, refusal.InvalidField("event", "must be a list of %s", strings.Join(known, ", "))
	}
	return names, nil
}

func parseGroupBy(names []string) ([]string, error) {
	unknown := func(name string) bool { return name != timeseries && !isDimension(name) }
	switch {
	case len(names) == 0:
		return []string{timeseries}, nil
	case slices.Equal(names, []string{"none"}):
		return []string{}, nil
	case len(names) > 2 || slices.ContainsFunc(names, unknown):
		return nil, refusal.InvalidField("group_by", "must be none, or one or two of timeseries and %s", reports.Dimensions())
	}
	return names, nil
}

func isDimension(name string) bool {
	return slices.Contains(reports.Dimensions(), reports.Dimension(name))
}

// listParameter reads a comma-separated parameter, which can be repeated, without repeats.
func listParameter(params url.Values, name string) (items []string) {
	seen := map[string]bool{"": true}
	for item := range strings.SplitSeq(strings.Join(params[name], ","), ",") {
		if item = strings.TrimSpace(item); !seen[item] {
			seen[item], items = true, append(items, item)
		}
	}
	return items
}
