package reports

import (
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage/reports"
)

// Answer holds a question's figures.
type Answer struct {
	Question
	Partial bool // the window begins before the rows that a metric needs

	levels []*level // the finest first
	parts  []part
	lacks  map[string]bool // the metrics that do not have a dimension in use
}

// Group is the figures of one row.
type Group struct {
	Time   string   // its day or hour, or "" for the whole window
	Values []string // in each of the question's dimensions, or none for the total

	answer *Answer
	bucket int
	sum    *sum
}

// Total is right for ratios and distinct counts too, and so need not be the sum of the rows.
func (a *Answer) Total() Group { return a.group(a.levels[len(a.levels)-1], reports.Key{}) }

// Row returns the whole window's figures for one value of each dimension.
func (a *Answer) Row(values ...string) Group { return a.group(a.rowLevel(), keyOf(0, values)) }

// Rows returns the whole window's figures for all the values that have any.
func (a *Answer) Rows(order ui.Order) []Group {
	if len(a.By) == 0 {
		return []Group{a.Total()}
	}
	rows := make([]Group, 0, len(a.rowLevel().sums))
	for key := range a.rowLevel().sums {
		rows = append(rows, a.group(a.rowLevel(), key))
	}
	sortGroups(rows, order)
	return rows
}

// Series returns each day or hour of a question that is OverTime, for one value of each dimension.
func (a *Answer) Series(values ...string) []Group {
	series := make([]Group, len(a.Window.buckets))
	for bucket := range series {
		series[bucket] = a.group(a.levels[0], keyOf(bucket, values))
	}
	return series
}

func (a *Answer) rowLevel() *level {
	return a.levels[slices.IndexFunc(a.levels, func(l *level) bool { return !l.overTime })]
}

func keyOf(bucket int, values []string) reports.Key {
	key := reports.Key{Bucket: bucket}
	copy(key.Values[:], values)
	return key
}

func (a *Answer) group(l *level, key reports.Key) Group {
	g := Group{Values: key.Values[:len(l.by)], answer: a, bucket: key.Bucket, sum: l.sums[key]}
	if g.sum == nil {
		g.sum = &sum{}
	}
	if l.overTime {
		g.Time = a.Window.buckets[key.Bucket]
	}
	return g
}

// Figures returns the engine's own counts, for the metrics that the question needed.
func (g Group) Figures() reports.Figures { return g.sum.Figures }

// Of returns one of the question's metrics, and panics at any other.
func (g Group) Of(name string) Value {
	return g.value(g.answer.Metrics[slices.IndexFunc(g.answer.Metrics, func(m Metric) bool { return m.Name == name })])
}

func (g Group) value(m Metric) (v Value) {
	if !g.answer.lacks[m.Name] {
		v = m.value(g.sum)
	}
	v.Kind = m.Kind
	return v
}
