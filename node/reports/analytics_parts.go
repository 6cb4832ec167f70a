package reports

import (
	"slices"

	"tapline/storage"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// A level is an answer at one grain: by time and dimensions, by dimensions alone, or in total.
type level struct {
	by       []reports.Dimension
	overTime bool
	sums     map[reports.Key]*sum
}

// sum is all that a group's metrics are worked out from.
type sum struct {
	reports.Figures
	unconverted, unconvertedLTV []money.Unconverted
}

// A part is one query to the engine, and the levels that its groups add up to.
type part struct {
	query  reports.Query
	levels []*level
}

// key drops what the level does not tell apart. A part's first dimensions are always its levels'.
func (l *level) key(fine reports.Key) (key reports.Key) {
	if l.overTime {
		key.Bucket = fine.Bucket
	}
	copy(key.Values[:len(l.by)], fine.Values[:])
	return key
}

func (l *level) at(fine reports.Key) *sum {
	key := l.key(fine)
	if l.sums[key] == nil {
		l.sums[key] = &sum{}
	}
	return l.sums[key]
}

func newAnswer(question Question, base reports.Query) *Answer {
	a := &Answer{Question: question, lacks: map[string]bool{}}
	if question.OverTime {
		a.levels = append(a.levels, &level{by: question.By, overTime: true})
	}
	if len(question.By) > 0 {
		a.levels = append(a.levels, &level{by: question.By})
	}
	a.levels = append(a.levels, &level{})
	for _, l := range a.levels {
		l.sums = map[reports.Key]*sum{}
	}
	base.Filters, base.FirstTouch, base.Hourly = question.Filters, question.FirstTouch, question.Window.Granularity == byHour
	for _, m := range question.Metrics {
		if a.lacks[m.Name] = !m.has(question.dimensions()); !a.lacks[m.Name] {
			base.Metrics = append(base.Metrics, m.needs...)
		}
	}
	slices.Sort(base.Metrics)
	base.Metrics = slices.Compact(base.Metrics)
	a.addPart(base, a.levels...)
	return a
}

// addPart asks for a query's metrics at the grain of the first level.
func (a *Answer) addPart(query reports.Query, levels ...*level) {
	if len(query.Metrics) == 0 {
		return
	}
	from, until := a.Window.Span()
	if query.GroupBy, query.Edges = levels[0].by, []storage.Time{from, until}; levels[0].overTime {
		query.Edges = a.Window.edges
	}
	a.parts = append(a.parts, part{query, levels})
}

// take adds up the results of the answer's parts.
func (a *Answer) take(q storage.Querier, results []reports.Result, keptSince storage.Time) error {
	for i, p := range a.parts {
		result := results[i]
		a.Partial = a.Partial || result.Partial || result.NeedsRawRows && p.query.Edges[0] < keptSince
		for key, figures := range result.Groups {
			p.each(key, func(s *sum) { s.Add(figures) })
		}
		if err := p.takeUnconverted(q, reports.Revenue, func(s *sum) *[]money.Unconverted { return &s.unconverted }); err != nil {
			return err
		}
		if err := p.takeUnconverted(q, reports.CohortRevenue, func(s *sum) *[]money.Unconverted { return &s.unconvertedLTV }); err != nil {
			return err
		}
	}
	return nil
}

func (p part) each(key reports.Key, add func(*sum)) {
	for _, l := range p.levels {
		add(l.at(key))
	}
}

func (p part) takeUnconverted(q storage.Querier, metric reports.Metric, list func(*sum) *[]money.Unconverted) error {
	if !slices.Contains(p.query.Metrics, metric) {
		return nil
	}
	lacking, err := reports.ReadUnconverted(q, p.query, metric)
	for key, amounts := range lacking {
		p.each(key, func(s *sum) { *list(s) = money.AddUnconverted(*list(s), amounts...) })
	}
	return err
}
