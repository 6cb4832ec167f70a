package reports

import (
	"slices"

	"tapline/storage"
)

// part is a span of a query's window, and where to read it.
type part struct {
	sources  []*Source
	metrics  []Metric
	from, to int64
	period   int64 // to group by, or 0 for a single bucket
	shift    int64 // from a period's start to the time that picks its bucket
}

// plan reads clicks apart while they are built further than the other metrics.
// First touch moves only what events add up to, so the rest is read as ever.
func plan(query Query, state RollupState) (parts []part, needsRawRows bool) {
	ofEvents := func(m Metric) bool { return Events.metrics[m] != "" }
	if query.byFirstTouch() && slices.ContainsFunc(query.Metrics, ofEvents) {
		events := query
		events.Metrics = slices.DeleteFunc(slices.Clone(query.Metrics), func(m Metric) bool { return !ofEvents(m) })
		query.Metrics = slices.DeleteFunc(slices.Clone(query.Metrics), ofEvents)
		parts, _ = cutWindow(events, state)
		others, _ := plan(query, state)
		return append(parts, others...), true
	}
	query.FirstTouch = false
	if state.ClicksThrough == state.Through || !slices.Contains(query.Metrics, ClickCount) {
		return cutWindow(query, state)
	}
	query.Metrics = slices.DeleteFunc(slices.Clone(query.Metrics), func(m Metric) bool { return m == ClickCount })
	parts, needsRawRows = cutWindow(query, state)
	query.Metrics, state.Through = []Metric{ClickCount}, state.ClicksThrough
	clicks, _ := cutWindow(query, state)
	return append(parts, clicks...), needsRawRows
}

// cutWindow divides a query's window into frozen, built and live days.
func cutWindow(query Query, state RollupState) (parts []part, needsRawRows bool) {
	from, to := int64(query.Edges[0]), int64(query.Edges[len(query.Edges)-1])
	period, used := commonPeriod(query.Edges), query.Dimensions()
	raw := func(from, to int64) part { return part{rawSources, query.Metrics, from, to, period, 0} }

	if query.byFirstTouch() {
		return []part{{[]*Source{Events.under(query), ErasedEvents.under(query)}, query.Metrics, from, to, period, 0}}, true
	}
	if slices.Contains(query.Metrics, Cohort) || slices.Contains(query.Metrics, CohortRevenue) {
		parts, needsRawRows = append(parts, part{cohortSources, query.Metrics, from, to, period, 0}), true
	}

	frozenEnd := min(max(state.Frozen.end(), from), to)
	if linkDaily.has(used) && !query.Hourly {
		// A frozen day cannot be split. It counts as at its noon, which puts it
		// in the local day that it overlaps most.
		const noon = oneDay / 2
		parts = append(parts, part{
			sources: []*Source{linkDaily},
			metrics: query.Metrics,
			from:    from - noon,
			to:      min(to-noon, state.Frozen.end()),
			period:  min(period, 1) * oneDay,
			shift:   noon,
		})
	} else {
		parts, needsRawRows = append(parts, raw(from, frozenEnd)), true
	}

	source, grain := builtSource(query)
	builtFrom, builtTo := -floor(-frozenEnd, grain), floor(min(state.Through.end(), to), grain)
	if source == nil || period%grain != 0 || builtFrom >= builtTo {
		return append(parts, raw(frozenEnd, to)), needsRawRows
	}
	built := part{[]*Source{source}, query.Metrics, builtFrom, builtTo, period, 0}
	return append(parts, raw(frozenEnd, builtFrom), built, raw(builtTo, to)), needsRawRows
}

// commonPeriod returns the longest period that no bucket splits, or 0 for a single bucket.
func commonPeriod(edges []storage.Time) int64 {
	if len(edges) == 2 {
		return 0
	}
	for _, period := range []int64{oneDay, oneHour} {
		if !slices.ContainsFunc(edges, func(edge storage.Time) bool { return int64(edge)%period != 0 }) {
			return period
		}
	}
	return oneQuarter
}

// builtSource returns the smallest table that has the dimensions, or nil, and
// the time that one of its rows spans.
func builtSource(query Query) (source *Source, grain int64) {
	switch used := query.Dimensions(); {
	case len(used) == 0:
		return breakdownBy(timeAlone), oneQuarter
	case linkDaily.has(used) && slices.ContainsFunc(query.Filters, func(f Filter) bool { return f.Dimension == Link }):
		return linkDaily, oneDay // it is in the order of links
	case len(used) == 1 && slices.Contains(brokenDown, used[0]):
		return breakdownBy(used[0]), oneDay
	case linkDaily.has(used):
		return linkDaily, oneDay
	}
	return nil, oneDay
}
