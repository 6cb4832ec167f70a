package ui

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// The fields of the form that adds a filter.
const (
	FilterBy    = "filter_by"
	FilterIs    = "filter_is"
	FilterValue = "filter_value"
)

// Scope is a report's range, comparison and filters, for the template "scope". reports.Scoping fills it.
type Scope struct {
	Carried url.Values // the part of the address that goes along to the next screen

	Presets     []Option
	Preset      string // "" for dates of the visitor's own
	First, Last string // as YYYY-MM-DD
	Dates, Zone string

	Compares                    bool
	Comparison                  string // "" for none
	ComparedFirst, ComparedLast string
	ComparedDates               string

	Dimensions []Option
	Filters    []Option // each one's parameter, and its words
}

// Name is the chosen preset's label.
func (s Scope) Name() string {
	if i := slices.IndexFunc(s.Presets, func(o Option) bool { return o.Value == s.Preset }); i >= 0 {
		return s.Presets[i].Label
	}
	return "Custom range"
}

// Carry returns another screen's path in this visit's scope, with names and values added. An empty value is left out.
func (v *Visit) Carry(path string, pairs ...string) string {
	query := url.Values{}
	maps.Copy(query, v.Scope.Carried)
	return withPairs(path, query, pairs)
}

const ownedPrefix = "figures_"

func (m Menu) parameter(name string) string {
	if slices.Contains(m.Owns, name) {
		return ownedPrefix + name
	}
	return name
}

func (m Menu) renamed(carried url.Values) url.Values {
	query := url.Values{}
	for name, values := range carried {
		query[m.parameter(name)] = values
	}
	return query
}

// FilterName is the name of a dimension's filter in this page's query.
func (v *Visit) FilterName(dimension string) string { return v.route.shown().Menu.parameter(dimension) }

// ScopeQuery is the visit's query, with each filter under its dimension's name.
func (v *Visit) ScopeQuery() url.Values {
	query := v.URL.Query()
	for _, name := range v.route.shown().Menu.Owns {
		query[name] = query[ownedPrefix+name]
	}
	return query
}

// With returns this page with some names and values of its query changed, and
// from its first row. An empty value is left out.
func (v *Visit) With(pairs ...string) string {
	return withPairs(v.URL.EscapedPath(), v.Without(), pairs)
}

// Without returns this page's query from its first row, less some names: what a form that sets those must keep.
func (v *Visit) Without(names ...string) url.Values {
	query := v.URL.Query()
	query.Del(pageParameter)
	for _, name := range names {
		query.Del(name)
	}
	return query
}

func withPairs(path string, query url.Values, pairs []string) string {
	for pair := range slices.Chunk(pairs, 2) {
		if query.Set(pair[0], pair[1]); pair[1] == "" {
			query.Del(pair[0])
		}
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}
