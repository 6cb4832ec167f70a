package reports

import (
	"fmt"
	"slices"

	"tapline/storage"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// age is the UTC days after an install's own that a metric counts, both included.
type age struct{ first, last int }

// soFar has no last day to wait for, so no cohort is too young for it.
var soFar = age{0, 36_500}

// days are a run of a window's, by their places in it. The one at end is left out.
type days struct{ first, end int }

func (d days) within(other days) days {
	first := max(d.first, other.first)
	return days{first, max(first, min(d.end, other.end))}
}

func (d days) count() int       { return d.end - d.first }
func (d days) has(day int) bool { return d.first <= day && day < d.end }

// ageSum is a group's mature cohorts at one age, and the cost of their days.
type ageSum struct {
	reports.AgeFigures
	paidRevenue     money.Amount
	paidUnconverted int64
	cost            spending
}

func (s *sum) aged(at age) *ageSum {
	if s.ages == nil {
		s.ages = map[age]*ageSum{}
	}
	if s.ages[at] == nil {
		s.ages[at] = &ageSum{}
	}
	return s.ages[at]
}

// mature returns the days whose installs are all kept, and have all seen the age's last day end.
func (a *Answer) mature(at age) (d days) {
	w := a.Window
	if a.cohortsSince > 0 {
		d.first, _ = slices.BinarySearch(w.edges[:len(w.buckets)], a.cohortsSince)
	}
	for d.end = len(w.buckets); d.end > d.first; d.end-- {
		ripens := storage.Time(reports.DayOf(w.edges[d.end]-1)) + storage.Time(int64(at.last+1)*day.Milliseconds())
		if (at == soFar || ripens <= a.now) && w.shareOfDay(d.end-1) == 1 {
			break
		}
	}
	return d
}

// shareOfDay is below 1 for the last day of a comparison that ends as far into it as today has gone.
func (w Window) shareOfDay(place int) float64 {
	if place < len(w.buckets)-1 {
		return 1
	}
	if from, until, isCut := w.cutDay(); isCut {
		return float64(until-from) / float64(startOf(dateOf(from.UTC().In(w.zone)).AddDate(0, 0, 1), w.zone)-from)
	}
	return 1
}

func (a *Answer) findAges() {
	for _, m := range a.workable() {
		if m.age != nil && !slices.Contains(a.ages, *m.age) {
			a.ages, a.counted[*m.age] = append(a.ages, *m.age), a.mature(*m.age)
			a.Partial = a.Partial || a.counted[*m.age].first > 0
		}
	}
}

// askAges adds the part that follows cohorts.
func (a *Answer) askAges(query reports.Query) {
	for _, m := range a.workable() {
		if m.age != nil {
			query.Metrics = append(query.Metrics, m.needs...)
		}
	}
	for _, at := range a.ages {
		asked := reports.Age{First: at.first, Last: at.last, From: 1, Before: 1} // none, since zero is no bound
		if d := a.counted[at]; d.count() > 0 {
			asked.From, asked.Before = a.Window.edges[d.first], a.Window.edges[d.end]
		}
		query.Ages = append(query.Ages, asked)
	}
	a.addPart(part{query: query, take: a.takeAges, byCampaign: a.hasCosts()})
}

func (a *Answer) takeAges(_ storage.Querier, p part, result reports.Result) error {
	for key, figures := range result.Groups {
		p.each(key, func(s *sum) { s.allCohorts += figures.Cohort })
	}
	for key, list := range result.Ages {
		for i, f := range list {
			for _, l := range p.levels {
				l.at(key).aged(a.ages[i]).add(f, a.isPaid(p, l, key, a.counted[a.ages[i]]))
			}
		}
	}
	return nil
}

func (s *ageSum) add(f reports.AgeFigures, paid bool) {
	s.Installs, s.Tracked, s.Active = s.Installs+f.Installs, s.Tracked+f.Tracked, s.Active+f.Active
	s.Revenue, s.Unconverted = s.Revenue.Plus(f.Revenue), s.Unconverted+f.Unconverted
	if paid {
		s.paidRevenue, s.paidUnconverted = s.paidRevenue.Plus(f.Revenue), s.paidUnconverted+f.Unconverted
	}
}

// Cohort names the days whose installs count for a metric.
type Cohort struct {
	Metric  string       `json:"metric" jsonschema:"The metric that follows installs by their age."`
	Start   storage.Text `json:"start" jsonschema:"The first day whose installs and costs count, as YYYY-MM-DD. Null if none does."`
	End     storage.Text `json:"end" jsonschema:"The last such day. Null if none does."`
	Young   int          `json:"days_too_young" jsonschema:"The window's days that are left out as too young."`
	NotKept int          `json:"days_not_kept" jsonschema:"Those that are left out because their rows are no longer kept."`
}

// ComponentName is the name in the API's document.
func (Cohort) ComponentName() string { return "CountedCohorts" }

// Cohorts has an entry for each of the question's metrics that follows installs by their age.
func (a *Answer) Cohorts() (list []Cohort) {
	for _, m := range a.workable() {
		if m.age == nil {
			continue
		}
		d := a.counted[*m.age]
		c := Cohort{Metric: m.Name, Young: len(a.Window.buckets) - d.end, NotKept: d.first}
		if d.count() > 0 {
			c.Start, c.End = storage.Text(a.Window.buckets[d.first]), storage.Text(a.Window.buckets[d.end-1])
		}
		list = append(list, c)
	}
	return list
}

func retentionOn(day int) Metric {
	m := retentionIn(age{day, day})
	m.Name, m.Label = fmt.Sprint("retention_d", day), fmt.Sprintf("Day %d retention", day)
	m.About = fmt.Sprintf("First installs that were active on day %d, per hundred with a device id, in mature cohorts.", day)
	return m
}

func retentionIn(at age) Metric {
	return Metric{
		Kind: Percent, age: &at, needs: []reports.Metric{reports.Cohort, reports.CohortActive},
		value: func(s *sum) Value { return shareOf(s.aged(at).Active, s.aged(at).Tracked) },
	}
}

func revenueBy(day int) Metric {
	at := age{0, day}
	return Metric{
		Name: fmt.Sprint("revenue_d", day), Label: fmt.Sprintf("Day %d revenue", day), Kind: Money,
		About: fmt.Sprintf("The net revenue of first installs from day 0 to day %d, in mature cohorts.", day),
		age:   &at, needs: []reports.Metric{reports.Cohort, reports.CohortRevenue},
		value: func(s *sum) Value {
			f := s.aged(at)
			onlyYoung := f.Installs == 0 && s.allCohorts > 0
			return Value{Known: !onlyYoung, Amount: f.Revenue, Installs: f.Installs, LeftOut: LeftOut{UnconvertedAmounts: f.Unconverted}}
		},
	}
}

func roasBy(day int) Metric {
	m, at := revenueBy(day), age{0, day}
	m.Name, m.Label, m.Kind, m.usesCost = fmt.Sprint("roas_d", day), fmt.Sprintf("Day %d ROAS", day), Multiple, true
	m.About = fmt.Sprintf("The revenue_d%d of paid installs, divided by the cost of the same days. 1 is break-even.", day)
	m.value = func(s *sum) Value {
		f := s.aged(at)
		v := Value{Earned: f.paidRevenue, Spent: f.cost.amount, LeftOut: s.costLeftOut(f.cost)}
		if v.LeftOut.UnconvertedAmounts = f.paidUnconverted; v.Spent > 0 && !s.unplaced.any() {
			v.Known, v.Ratio = true, multipleOf(v.Earned, v.Spent)
		}
		return v
	}
	return m
}

// named returns a metric that only one screen has, under that screen's words.
func (m Metric) named(name, label, about string) Metric {
	m.Name, m.Label, m.About = name, label, about
	return m
}
