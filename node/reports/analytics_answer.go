package reports

import (
	"slices"
	"time"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/reports"
)

// Answer holds a question's figures.
type Answer struct {
	Question
	Partial bool // the window begins before the rows that a metric needs

	levels []*level // the finest first
	parts  []*part
	lacks  map[string]bool // the metrics that cannot be cut as the question is
	starts []int           // the place in the window at which each bucket begins, and then its length

	now, keptSince, cohortsSince storage.Time
	ages                         []age
	counted                      map[age]days
	costs                        paidCampaigns
	installsSince                storage.Time // from when the installs behind cpi are whole
}

func newAnswer(question Question, r reading) *Answer {
	a := &Answer{
		Question: question, lacks: map[string]bool{}, now: r.now, keptSince: r.keptSince, cohortsSince: r.cohortsSince,
		counted: map[age]days{}, costs: paidCampaigns{campaigns: map[string]*paidCampaign{}},
	}
	if question.OverTime {
		a.levels = append(a.levels, &level{by: question.By, overTime: true})
	}
	if len(question.By) > 0 {
		a.levels = append(a.levels, &level{by: question.By})
	}
	a.levels = append(a.levels, &level{})
	for _, l := range a.levels {
		l.sums, l.unplaced = map[reports.Key]*sum{}, map[reports.Key]spending{}
	}
	for _, m := range question.Metrics {
		a.lacks[m.Name] = !question.canWorkOut(m)
	}
	for i, name := range question.Window.buckets {
		if i == 0 || !question.ByWeek || mondayOf(name) == name {
			a.starts = append(a.starts, i)
		}
	}
	a.starts = append(a.starts, len(question.Window.buckets))
	return a
}

// mondayOf takes a bucket's name, and returns the date on which its week began.
func mondayOf(bucket string) string {
	date, _ := time.Parse(time.DateOnly, bucket[:len(time.DateOnly)]) // a window wrote it
	return date.AddDate(0, 0, -(int(date.Weekday())+6)%7).Format(time.DateOnly)
}

func (a *Answer) workable() []Metric {
	return slices.DeleteFunc(slices.Clone(a.Metrics), func(m Metric) bool { return a.lacks[m.Name] })
}

func (a *Answer) bucketOfDay(day int) int {
	after, _ := slices.BinarySearch(a.starts, day+1)
	return after - 1
}

// Group is the figures of one row.
type Group struct {
	Time   string   // its hour or its first day, or "" for the whole window
	Values []string // in each of the question's dimensions, or none for the total

	answer *Answer
	bucket int
	days   days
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

// Series returns each hour, day or week of a question that is OverTime, for one value of each dimension.
func (a *Answer) Series(values ...string) []Group {
	series := make([]Group, len(a.starts)-1)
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
	if g.sum.unplaced, g.days = l.unplacedIn(key), (days{0, len(a.Window.buckets)}); l.overTime {
		g.days = days{a.starts[key.Bucket], a.starts[key.Bucket+1]}
		g.Time = a.Window.buckets[g.days.first]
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
	switch a := g.answer; {
	case a.lacks[m.Name]:
	case m.age != nil:
		counted := g.days.within(a.counted[*m.age]).count()
		if counted > 0 {
			v = m.value(g.sum)
		}
		v.LeftOut.Days = g.days.count() - counted
	case m.usesCost && len(m.needs) > 0 && a.Window.edges[g.days.first] < a.installsSince: // all of the cost, over some of the installs
	default:
		v = m.value(g.sum)
	}
	v.Kind = m.Kind
	return v
}
