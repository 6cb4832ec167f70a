package reports

import (
	"slices"

	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// A level is an answer at one grain: by time and dimensions, by dimensions alone, or in total.
type level struct {
	by       []reports.Dimension
	overTime bool
	sums     map[reports.Key]*sum
	unplaced map[reports.Key]spending // costs that fit no one group, with "" for each value that they do not name
}

// sum is all that a group's metrics are worked out from.
type sum struct {
	reports.Figures
	unconverted, unconvertedLTV []money.Unconverted

	cost, unplaced spending
	vagueCost      money.Amount // what is in both, since this is the row for none
	paidInstalls   int64

	ages       map[age]*ageSum
	allCohorts int64 // its installs, mature or not
}

// A part is one query to the engine, and the levels that its groups add up to.
type part struct {
	query      reports.Query
	levels     []*level
	byCampaign bool // its groups are also by campaign and network
	take       func(storage.Querier, part, reports.Result) error
	place      int // of its result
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

// plan reads the costs, which decide how finely the engine is asked, and then makes the parts.
func (a *Answer) plan(r reading) (err error) {
	var spends []costs.Spend
	if slices.ContainsFunc(a.workable(), func(m Metric) bool { return m.usesCost }) {
		if spends, err = r.costs.of(a.Question); err != nil {
			return err
		}
	}
	a.findAges()
	a.addCosts(spends)

	query := r.base
	query.Filters = a.Filters
	a.askTraffic(query)
	a.askAges(query)
	query.FirstTouch, query.Hourly = a.FirstTouch, a.Window.Granularity == byHour
	a.askSums(query)
	return nil
}

// askSums asks for payers apart, since only they need a query at each level.
func (a *Answer) askSums(query reports.Query) {
	payers := query
	for _, m := range a.workable() {
		if slices.Contains(m.needs, reports.Payers) {
			payers.Metrics = m.needs
		} else if m.age == nil {
			query.Metrics = append(query.Metrics, m.needs...)
		}
	}
	a.addPart(part{query: query, take: a.takeSums})
	a.addPart(part{query: payers, take: a.takeSums})
}

// addPart asks once at the finest level, and again for each level that the finer one's groups do not add up to.
func (a *Answer) addPart(p part) {
	if len(p.query.Metrics) == 0 {
		return
	}
	p.query.Metrics = slices.Compact(slices.Sorted(slices.Values(p.query.Metrics)))
	for i, l := range a.levels {
		dropsTag := len(l.by) == 0 && slices.Contains(a.By, reports.Tag)
		if i == 0 || dropsTag || slices.Contains(p.query.Metrics, reports.Payers) {
			a.parts = append(a.parts, a.atLevel(p, l))
		} else {
			last := a.parts[len(a.parts)-1]
			last.levels = append(last.levels, l)
		}
	}
}

func (a *Answer) atLevel(p part, l *level) *part {
	from, until := a.Window.Span()
	p.levels, p.query.GroupBy, p.query.Edges = []*level{l}, slices.Clone(l.by), []storage.Time{from, until}
	if l.overTime {
		p.query.Edges = nil
		for _, day := range a.starts {
			p.query.Edges = append(p.query.Edges, a.Window.edges[day])
		}
	}
	for _, d := range []reports.Dimension{reports.Campaign, reports.Network} {
		if p.byCampaign && !slices.Contains(l.by, d) {
			p.query.GroupBy = append(p.query.GroupBy, d)
		}
	}
	return &p
}

func (a *Answer) takeSums(q storage.Querier, p part, result reports.Result) error {
	a.Partial = a.Partial || result.Partial || result.NeedsRawRows && max(0, p.query.Edges[0]) < a.keptSince
	for key, figures := range result.Groups {
		p.each(key, func(s *sum) { s.Add(figures) })
	}
	if err := p.takeUnconverted(q, reports.Revenue, func(s *sum) *[]money.Unconverted { return &s.unconverted }); err != nil {
		return err
	}
	return p.takeUnconverted(q, reports.CohortRevenue, func(s *sum) *[]money.Unconverted { return &s.unconvertedLTV })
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
