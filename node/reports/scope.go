package reports

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

// windowParameters are what ParseWindow reads.
var windowParameters = []string{"interval", "range", "start", "end", "tz", "compare", "compare_start", "compare_end"}

// Scope is what every report is about: a window, with its comparison, and filters.
type Scope struct {
	Window  Window           `json:"window" jsonschema:"The time that the report covers."`
	Filters []reports.Filter `json:"filters" jsonschema:"The filters that were applied."`
}

// ParseScope reads a window's parameters, and one for each dimension. It passes over any other. Its error is a 400.
func ParseScope(params url.Values, account accounts.Account, now time.Time, usual Usual) (s Scope, err error) {
	if s.Filters, err = filtersIn(params); err != nil {
		return s, err
	}
	s.Window, err = ParseWindow(params, account, now, usual)
	return s, err
}

// Previous returns the scope of the comparison, if there is one.
func (s Scope) Previous() (Scope, bool) {
	window, compares := s.Window.Compared()
	return Scope{window, s.Filters}, compares
}

// Only returns the scope with one more filter, which keeps some values.
func (s Scope) Only(d reports.Dimension, values ...string) Scope {
	s.Filters = append(slices.Clone(s.Filters), reports.Filter{Dimension: d, Values: values})
	return s
}

func (s Scope) without(d reports.Dimension, values ...string) Scope {
	s.Filters = append(slices.Clone(s.Filters), reports.Filter{Dimension: d, Exclude: true, Values: values})
	return s
}

// Query asks the engine for one total of a scope.
func (r *Reporter) Query(accountID int64, s Scope, metrics ...reports.Metric) reports.Query {
	from, until := s.Window.Span()
	return reports.Query{
		AccountID: accountID, ReengagementHours: r.windows.ReengagementHours,
		Edges: []storage.Time{from, until}, Hourly: s.Window.Granularity == byHour, Filters: s.Filters, Metrics: metrics,
	}
}

func filtersIn(params url.Values) ([]reports.Filter, error) {
	filters := []reports.Filter{}
	for _, d := range reports.Dimensions() {
		filter, seen := reports.Filter{Dimension: d}, map[string]bool{}
		for i, item := range filterItems(params[string(d)]) {
			value, excluded := strings.CutPrefix(item, "-")
			if i > 0 && excluded != filter.Exclude {
				return nil, refusal.InvalidField(string(d), "can keep values or exclude them, but not both")
			}
			if filter.Exclude, value = excluded, unescaper.Replace(value); !seen[value] {
				seen[value], filter.Values = true, append(filter.Values, value)
			}
		}
		if len(filter.Values) > 0 {
			filters = append(filters, filter)
		}
	}
	return filters, nil
}

// In a filter, a backslash makes a comma, a minus or a backslash part of the value.
var (
	escaper   = strings.NewReplacer(`\`, `\\`, `,`, `\,`)
	unescaper = strings.NewReplacer(`\\`, `\`, `\,`, `,`, `\-`, `-`)
)

// filterItems splits parameters at the commas that have no backslash.
func filterItems(lists []string) (items []string) {
	for _, list := range lists {
		for from, i := 0, 0; i <= len(list); i++ {
			if i+1 < len(list) && list[i] == '\\' {
				i++
			} else if i == len(list) || list[i] == ',' {
				items, from = append(items, strings.TrimSpace(list[from:i])), i+1
			}
		}
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// FilterParameter writes a filter as the value of its dimension's parameter.
func FilterParameter(f reports.Filter) string {
	items := make([]string, len(f.Values))
	for i, value := range f.Values {
		if items[i] = escaper.Replace(value); strings.HasPrefix(value, "-") {
			items[i] = `\` + items[i]
		}
		if f.Exclude {
			items[i] = "-" + items[i]
		}
	}
	return strings.Join(items, ",")
}
