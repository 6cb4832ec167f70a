package reports

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage/reports"
)

// Scoping gives a screen the range, the comparison and the filters in its address:
//
//	ui.Get(path, ui.Viewer, Scoping{Compares: true}.Handler(show), ui.Menu{…, Scoped: true})
//
//	func show(v *ui.Visit, scope Scope) error {
//		query := reporter.Query(v.Account.ID, scope, metrics...) // and of scope.Previous()
//		…
//		headings := ui.Sort(v, "sort", "-clicks", rows, ui.ByText("name", "Name", row.name), ui.ByNumber("clicks", "Clicks", row.clicks))
//	}
//
// Its page has "figures-head" in its head, and then:
//
//	{{template "scope" .}}                         the pickers and the filters' chips
//	{{template "headings" .Data.Headings}}         in a table's first row
//	<a href="{{.Carry (.Path "installs")}}">       to another screen, in the same scope; further arguments are names and values
//
// scope.Keeping and scope.Excluding give the address that filters by a row's value, and ValueNames the value's name.
type Scoping struct {
	Interval string // the preset when the address names none, if not 7d
	Compares bool   // the screen shows changes

	ComparesIfAsked bool // it can, but does not unless its address says so
}

// A viewer is not shown where a person is.
var memberDimensions = []reports.Dimension{"city", "region"}

var errMemberDimension = refusal.New(http.StatusForbidden, "insufficient_role", "Cities and regions need the member role.")

func dimensionsFor(v *ui.Visit) []reports.Dimension {
	return slices.DeleteFunc(reports.Dimensions(), func(d reports.Dimension) bool {
		return !v.CanEdit() && slices.Contains(memberDimensions, d)
	})
}

// Handler makes a page's handler.
func (s Scoping) Handler(show func(*ui.Visit, Scope) error) ui.Handler {
	return func(v *ui.Visit) error { return s.Serve(v, func(scope Scope) error { return show(v, scope) }) }
}

// Serve calls show, unless the visit is the form that adds a filter.
func (s Scoping) Serve(v *ui.Visit, show func(Scope) error) error {
	scope, err := ParseScope(v.ScopeQuery(), v.Account, v.Now().UTC(), Usual{cmp.Or(s.Interval, "7d"), s.Compares})
	if err != nil {
		return err
	}
	allowed := dimensionsFor(v)
	if slices.ContainsFunc(scope.Filters, func(f reports.Filter) bool { return !slices.Contains(allowed, f.Dimension) }) {
		return errMemberDimension
	}
	if !s.Compares && !s.ComparesIfAsked {
		scope.Window.Comparison = nil
	}
	names, err := ValueNamesOf(v)
	if err != nil {
		return err
	}
	v.Scope = s.controls(v, scope, names)
	if v.Query(ui.FilterBy) != "" {
		return scope.addFilter(v, names)
	}
	return show(scope)
}

func (s Scoping) controls(v *ui.Visit, scope Scope, names ValueNames) ui.Scope {
	w := scope.Window
	c := ui.Scope{Carried: url.Values{}, Preset: string(w.Interval), Dates: w.Words(), Zone: w.TZ, Compares: s.Compares || s.ComparesIfAsked}
	c.First, c.Last = w.Dates()
	for _, p := range presets {
		c.Presets = append(c.Presets, ui.Option{Value: p.name, Label: p.label})
	}
	if other, compares := w.Compared(); compares {
		c.Comparison, c.ComparedDates = w.Comparison.With, other.Words()
		c.ComparedFirst, c.ComparedLast = other.Dates()
	}
	for _, name := range windowParameters {
		if value := v.Query(name); value != "" {
			c.Carried.Set(name, value)
		}
	}
	for _, d := range dimensionsFor(v) {
		c.Dimensions = append(c.Dimensions, ui.Option{Value: string(d), Label: DimensionName(d)})
	}
	slices.SortFunc(c.Dimensions, func(a, b ui.Option) int { return strings.Compare(a.Label, b.Label) })
	for _, f := range scope.Filters {
		c.Carried.Set(string(f.Dimension), FilterParameter(f))
		c.Filters = append(c.Filters, ui.Option{Value: v.FilterName(string(f.Dimension)), Label: names.ofFilter(f)})
	}
	return c
}

// addFilter sends the form on to the address with its filter. With no value, it leads to the values to choose from.
func (s Scope) addFilter(v *ui.Visit, names ValueNames) error {
	d, typed, exclude := reports.Dimension(v.Query(ui.FilterBy)), v.Query(ui.FilterValue), v.Query(ui.FilterIs) == "not"
	if !slices.Contains(dimensionsFor(v), d) {
		return refusal.InvalidField(ui.FilterBy, "must be one of %s", dimensionsFor(v))
	} else if typed == "" {
		return v.Redirect(v.Carry(v.Path("overview", "breakdown"), "by", string(d)))
	}
	filter := s.adding(d, names.valueOf(d, typed), exclude)
	return v.Redirect(v.With(v.FilterName(string(d)), FilterParameter(filter), ui.FilterBy, "", ui.FilterIs, "", ui.FilterValue, ""))
}

// adding returns a dimension's filter with one more value. One that went the other way is replaced.
func (s Scope) adding(d reports.Dimension, value string, exclude bool) reports.Filter {
	filter := reports.Filter{Dimension: d, Exclude: exclude}
	for _, f := range s.Filters {
		if f.Dimension == d && f.Exclude == exclude {
			filter.Values = slices.DeleteFunc(slices.Clone(f.Values), func(other string) bool { return other == value })
		}
	}
	filter.Values = append(filter.Values, value)
	return filter
}

// Keeping returns this page with only one value of a dimension.
func (s Scope) Keeping(v *ui.Visit, d reports.Dimension, value string) string {
	return v.With(v.FilterName(string(d)), FilterParameter(reports.Filter{Values: []string{value}}))
}

// Excluding returns this page without one value of a dimension.
func (s Scope) Excluding(v *ui.Visit, d reports.Dimension, value string) string {
	for _, f := range s.Filters {
		if f.Dimension == d && !f.Exclude && len(f.Values) > 1 {
			f.Values = slices.DeleteFunc(slices.Clone(f.Values), func(other string) bool { return d.Spelling(other) == value })
			return v.With(v.FilterName(string(d)), FilterParameter(f))
		}
	}
	return v.With(v.FilterName(string(d)), FilterParameter(s.adding(d, value, true)))
}
