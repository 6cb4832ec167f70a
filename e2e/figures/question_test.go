package figures_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"tapline/storage"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/testenv"
)

// question is a range, a zone and filters, chosen at random.
type question struct {
	zone       *time.Location
	dates      []string
	byDay      bool
	groupBy    []string
	filters    []reports.Filter
	firstTouch bool
}

var zones = []string{"UTC", "Asia/Kolkata", "America/New_York", "Pacific/Chatham", "Pacific/Pago_Pago"}

// lasting are the dimensions whose totals outlast retention.
var lasting = strings.Fields("link tag device app network campaign adgroup creative utm_source country")

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// newQuestion takes its dates and its filters' values from what happened, so that few answers are empty.
func newQuestion(random *rand.Rand, tallies []tally, dimensions []string) question {
	q := question{zone: testenv.Must(time.LoadLocation(pick(random, zones))), byDay: random.IntN(2) == 0, firstTouch: random.IntN(3) == 0}
	ends := []int64{pick(random, tallies).at, pick(random, tallies).at, pick(random, tallies).at}
	first := testenv.Must(time.Parse(time.DateOnly, q.date(slices.Min(ends))))
	for date := first; date.Format(time.DateOnly) <= q.date(slices.Max(ends)); date = date.Add(day) {
		q.dates = append(q.dates, date.Format(time.DateOnly))
	}
	for range random.IntN(3) {
		if d := pick(random, dimensions); !slices.Contains(q.groupBy, d) {
			q.groupBy = append(q.groupBy, d)
		}
	}
	for _, i := range random.Perm(len(dimensions))[:random.IntN(3)] {
		f := reports.Filter{Dimension: reports.Dimension(dimensions[i]), Exclude: random.IntN(2) == 0}
		for range 1 + random.IntN(2) {
			f.Values = append(f.Values, valuesOf(pick(random, tallies), dimensions[i])[0])
		}
		q.filters = append(q.filters, f)
	}
	return q
}

func (q question) String() string {
	return fmt.Sprintf("%s to %s in %s, by day %t and %q, with %+v, by first touch %t",
		q.dates[0], q.dates[len(q.dates)-1], q.zone, q.byDay, q.groupBy, q.filters, q.firstTouch)
}

func (q question) date(at int64) string { return time.UnixMilli(at).In(q.zone).Format(time.DateOnly) }

func (q question) edges() (edges []storage.Time) {
	for _, date := range q.dates {
		edges = append(edges, storage.At(testenv.Must(time.ParseInLocation(time.DateOnly, date, q.zone))))
	}
	end := storage.At(edges[len(edges)-1].UTC().In(q.zone).AddDate(0, 0, 1))
	if !q.byDay {
		edges = edges[:1]
	}
	return append(edges, end)
}

func (q question) dimensions() []string {
	used := slices.Clone(q.groupBy)
	for _, f := range q.filters {
		used = append(used, string(f.Dimension))
	}
	return used
}

// valuesOf has more than one for a link with several tags.
func valuesOf(row tally, dimension string) []string {
	return strings.Split(cmp.Or(row.values[dimension], "(none)"), "\n")
}

func (q question) keeps(row tally) bool {
	lacks := func(d string) bool { _, has := row.values[d]; return !has }
	return !slices.ContainsFunc(q.dimensions(), lacks) && !slices.ContainsFunc(q.filters, func(f reports.Filter) bool {
		isNamed := func(value string) bool { return slices.Contains(f.Values, value) }
		return slices.ContainsFunc(valuesOf(row, string(f.Dimension)), isNamed) == f.Exclude
	})
}

// keys returns the groups that a row at a time counts in.
func (q question) keys(row tally, at int64) []reports.Key {
	bucket := slices.Index(q.dates, q.date(at))
	if bucket < 0 || !q.keeps(row) {
		return nil
	} else if !q.byDay {
		bucket = 0
	}
	keys := []reports.Key{{Bucket: bucket}}
	for i, d := range q.groupBy {
		var split []reports.Key
		for _, key := range keys {
			for _, key.Values[i] = range valuesOf(row, d) {
				split = append(split, key)
			}
		}
		keys = split
	}
	return keys
}

// cell is one figure. A count is held as so many units of money.
type cell struct {
	reports.Key
	metric string
}

type cells map[cell]money.Amount

func (c cells) add(key reports.Key, metric string, amount money.Amount) {
	if c[cell{key, metric}] += amount; c[cell{key, metric}] == 0 {
		delete(c, cell{key, metric})
	}
}

// naiveAges are the days whose activity and revenue so far are checked.
var naiveAges = []int{1, 2, 7, 30}

// count adds the rows up, one by one. when gives the time at which a row counts, or 0 if it does not.
func (q question) count(tallies []tally, when func(tally) int64) cells {
	sums, paid := cells{}, map[cell]bool{}
	for _, row := range tallies {
		for _, key := range q.keys(row, when(row)) {
			for _, age := range naiveAges {
				if row.metric == "active" && row.age == age || row.metric == "cohort_revenue" && row.age <= age {
					sums.add(key, fmt.Sprint(row.metric, age), row.amount)
				}
			}
			if row.metric != "active" && !paid[cell{key, row.payer}] {
				sums.add(key, row.metric, row.amount)
			}
			paid[cell{key, row.payer}] = row.payer != ""
		}
	}
	return sums
}
