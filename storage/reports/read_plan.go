package reports

import (
	"slices"
)

// span is a time in milliseconds, up to another that is left out.
type span struct{ from, to int64 }

// allTime holds every row, and no sum with it overflows.
var allTime = span{-1 << 52, 1 << 52}

func (s span) isEmpty() bool { return s.from >= s.to }

func (s span) within(other span) span { return span{max(s.from, other.from), min(s.to, other.to)} }

func (s span) overlaps(other span) bool { return !s.within(other).isEmpty() }

func since(from int64) span { return span{from, allTime.to} }

func before(to int64) span { return span{allTime.from, to} }

func ceil(n, step int64) int64 { return -floor(-n, step) }

// part is what a request takes from one source over one span.
type part struct {
	*request
	span
	source    *Source
	metrics   []Metric
	wholeDays bool // a row counts as at the noon of its UTC day
	rawOnly   bool // blocks cannot answer it
}

// A frozen day cannot be split. It counts as at its noon, which puts it in the local day that it overlaps most.
const noon = oneDay / 2

// plan is where to read a query's figures.
type plan struct {
	query Query
	asked *request
	used  []Dimension
	parts []part

	since        int64
	needsRawRows bool
}

func planOf(query Query, asked *request, state RollupState) plan {
	p := plan{query: query, asked: asked, used: query.Dimensions()}
	for _, m := range asked.metrics {
		if !m.Has(p.used) {
			continue
		}
		if m == Cohort || m == CohortActive || m == CohortRevenue {
			p.addCohort(m, state.CohortsSwept.end())
		} else {
			p.addMetric(m, state)
		}
	}
	return p
}

func (p *plan) window() span {
	return span{int64(p.query.Edges[0]), int64(p.query.Edges[len(p.query.Edges)-1])}.within(allTime)
}

// totalled returns the frozen days that have totals of a metric as the query wants it: all, the later ones, or none.
func (p *plan) totalled(m Metric, state RollupState) (byLink, inFull span) {
	byFirstTouch := p.query.FirstTouch && outcomes.metrics[m] != "" && slices.ContainsFunc(p.used, Dimension.comesWithCredit)
	if p.query.Hourly || byFirstTouch || dayTotals.metrics[m] == "" || !dayTotals.has(p.used) {
		p.needsRawRows = true
		return span{}, span{}
	}
	if linkDaily.metrics[m] != "" && linkDaily.has(p.used) {
		byLink = span{0, state.LinksOnly.end()}
	}
	return byLink, span{state.LinksOnly.end(), state.Frozen.end()}
}

// addMetric takes from raw rows, as far as any are left, the days that have no totals.
func (p *plan) addMetric(m Metric, state RollupState) {
	byLink, inFull := p.totalled(m, state)
	window := p.window()
	days := span{ceil(window.from-noon, oneDay), ceil(window.to-noon, oneDay)}
	p.add(part{source: linkDaily, span: days.within(byLink), wholeDays: true}, m)
	p.add(part{source: dayTotals, span: days.within(inFull), wholeDays: true}, m)

	lacking := span{0, state.Frozen.end()}
	if !inFull.isEmpty() {
		lacking.to = inFull.from
	}
	if !byLink.isEmpty() {
		lacking = span{}
	}
	p.since = max(p.since, lacking.to)
	for _, source := range rawSources {
		if source.metrics[m] != "" {
			p.addRaw(source.under(p.query), window.within(lacking), m)
			p.addRaw(source.under(p.query), window.within(since(state.Frozen.end())), m)
		}
	}
}

// addCohort counts only installs whose days are whole, since their revenue and activity would be short.
func (p *plan) addCohort(m Metric, from int64) {
	p.needsRawRows, p.since = true, max(p.since, from)
	window := p.window().within(since(from))
	if m != CohortRevenue {
		p.addRaw(Installs, window, m)
		p.addRaw(erasedInstalls, window, m)
		return
	}
	for _, source := range cohortPayments {
		p.add(part{source: source, span: window}, m)
	}
}

// addRaw keeps from blocks the ends that split a quarter of an hour.
func (p *plan) addRaw(source *Source, rows span, m Metric) {
	whole := span{ceil(rows.from, oneQuarter), floor(rows.to, oneQuarter)}
	if whole.isEmpty() {
		p.add(part{source: source, span: rows, rawOnly: true}, m)
		return
	}
	p.add(part{source: source, span: span{rows.from, whole.from}, rawOnly: true}, m)
	p.add(part{source: source, span: whole}, m)
	p.add(part{source: source, span: span{whole.to, rows.to}, rawOnly: true}, m)
}

func (p *plan) add(next part, m Metric) {
	if next.isEmpty() || !next.source.has(p.used) {
		return
	}
	next.request, next.metrics = p.asked, []Metric{m}
	next.rawOnly = next.rawOnly || next.source.name == "" ||
		slices.ContainsFunc(p.used, func(d Dimension) bool { return slices.Contains(personal, d) })
	for i, known := range p.parts {
		if known.source == next.source && known.span == next.span {
			p.parts[i].metrics = append(p.parts[i].metrics, m)
			return
		}
	}
	p.parts = append(p.parts, next)
}

// under returns a source as a query's attribution reads it.
func (s *Source) under(query Query) *Source {
	if query.FirstTouch && s.firstTouch != nil && slices.ContainsFunc(query.Dimensions(), Dimension.comesWithCredit) {
		return s.firstTouch
	}
	return s
}

// timeColumn is the quarter of an hour by which a part takes rows.
func (p part) timeColumn() string {
	if p.source.details[installedColumn] != "" {
		return installedColumn
	}
	return quarterColumn
}

// rowTimes is when the part's rows can have happened.
func (p part) rowTimes() span {
	if p.timeColumn() == installedColumn {
		return allTime
	}
	return p.span
}

// columnNames lists what the part reads.
func (p part) columnNames() []string {
	names := []string{quarterColumn, p.timeColumn()}
	for _, d := range p.groupBy {
		names = append(names, string(d))
	}
	for _, f := range p.filters {
		names = append(names, string(f.dimension))
	}
	for _, m := range p.metrics {
		switch names = append(names, metricColumn(m)); {
		case m == Payers:
			names = append(names, payerColumn)
		case len(p.ages) == 0:
		case m == Cohort:
			names = append(names, trackedColumn)
		case m == CohortActive:
			names = append(names, seqColumn, activeColumn)
		case m == CohortRevenue:
			names = append(names, metricColumn(waitingCount))
		}
	}
	for i, name := range names {
		names[i] = p.source.aliases[name]
	}
	return names
}
