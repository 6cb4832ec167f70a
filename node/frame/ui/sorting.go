package ui

import (
	"cmp"
	"slices"
	"strings"
)

// Heading is a column's head, for the template "headings". Its Path sorts by it, or the other way if it does already.
type Heading struct {
	Name, Label string
	Title       string // says more, on hover
	Numeric     bool   // it is set to the right, and sorts its largest first
	Optional    bool   // a phone has no room for it
	Path, ID    string
	Order       string // ascending or descending, if the table is sorted by it
}

// Order is a table's, from a parameter such as sort=name or sort=-revenue.
type Order struct {
	By         string
	Descending bool
}

// Headings reads a table's order from a parameter, and fills in its headings' paths.
// The usual order, such as "-clicks", stands in for a column that the table lacks.
func (v *Visit) Headings(parameter, usual string, headings []Heading) (order Order) {
	order.By, order.Descending = strings.CutPrefix(v.Query(parameter), "-")
	if !slices.ContainsFunc(headings, func(h Heading) bool { return h.Name == order.By }) {
		order.By, order.Descending = strings.CutPrefix(usual, "-")
	}
	for i := range headings {
		h, descending := &headings[i], headings[i].Numeric
		if h.Name == order.By {
			h.Order, descending = map[bool]string{false: "ascending", true: "descending"}[order.Descending], !order.Descending
		}
		h.Path = v.With(parameter, map[bool]string{true: "-"}[descending]+h.Name)
		if parameter != "sort" { // one of several tables, which the visitor would have to find again
			h.Path, headings[0].ID = h.Path+"#"+parameter, parameter
		}
	}
	return order
}

// Sortable is a column of rows that are all in memory.
type Sortable[T any] struct {
	Heading
	Compare func(a, b T) int
	Lacks   func(T) bool // if set, the rows that have no value, which go last either way
}

// ByNumber is a column of numbers.
func ByNumber[T any, N cmp.Ordered](name, label string, value func(T) N) Sortable[T] {
	compare := func(a, b T) int { return cmp.Compare(value(a), value(b)) }
	return Sortable[T]{Heading: Heading{Name: name, Label: label, Numeric: true}, Compare: compare}
}

// ByText is a column of words, in whatever case.
func ByText[T any](name, label string, value func(T) string) Sortable[T] {
	compare := func(a, b T) int { return strings.Compare(strings.ToLower(value(a)), strings.ToLower(value(b))) }
	return Sortable[T]{Heading: Heading{Name: name, Label: label}, Compare: compare}
}

// Wide returns the column as one that a phone leaves out.
func (s Sortable[T]) Wide() Sortable[T] {
	s.Optional = true
	return s
}

// Sort orders rows as the visit asks, and returns their headings. Rows that tie stay as they were.
func Sort[T any](v *Visit, parameter, usual string, rows []T, columns ...Sortable[T]) []Heading {
	headings := make([]Heading, len(columns))
	for i, column := range columns {
		headings[i] = column.Heading
	}
	order := v.Headings(parameter, usual, headings)
	for _, column := range columns {
		if column.Name == order.By {
			slices.SortStableFunc(rows, func(a, b T) int { return column.order(a, b, order.Descending) })
		}
	}
	return headings
}

func (s Sortable[T]) order(a, b T, descending bool) int {
	switch {
	case s.Lacks != nil && s.Lacks(a) != s.Lacks(b):
		return map[bool]int{true: 1, false: -1}[s.Lacks(a)]
	case descending:
		return s.Compare(b, a)
	}
	return s.Compare(a, b)
}
