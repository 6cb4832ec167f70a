package reports

import (
	"cmp"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
)

// An amount with no rate is in no total and no rollup. Its row stays until it has one, even on
// a frozen day, so raw rows always say what a total lacks.

// Lacking is what each group's total leaves out. A group that lacks nothing has no entry.
type Lacking map[Key][]money.Unconverted

// Total adds up the groups. It is never nil.
func (l Lacking) Total() []money.Unconverted {
	total := []money.Unconverted{}
	for _, list := range l {
		total = money.AddUnconverted(total, list...)
	}
	return total
}

// ReadUnconverted returns what one of Revenue and CohortRevenue lacks in the answer
// to a query, under the same keys. Pass the view that was read.
func ReadUnconverted(q storage.Querier, query Query, metric Metric) (Lacking, error) {
	waits, err := storage.One[bool](q, `SELECT EXISTS (`+activity.NotInCurrencySQL(Events.table, "?1")+`)
		OR EXISTS (`+activity.NotInCurrencySQL(ErasedEvents.table, "?1")+`)`, query.AccountID)
	if err != nil || !waits {
		return nil, err
	}
	filters, err := conditions(q, query)
	if err != nil {
		return nil, err
	}
	spans, err := revenueSpans(q, query, metric)
	if err != nil {
		return nil, err
	}
	found := lackingSum{groups: Lacking{}, edges: query.Edges}
	for _, source := range waitingSources(query, metric) {
		for _, span := range spans {
			rows := scan{
				accountID: query.AccountID, reengagementHours: query.ReengagementHours, from: span.from, to: span.to,
				period: span.period, groupBy: query.GroupBy, filters: filters,
			}
			if err := found.addRows(q, rows, source, span.shift); err != nil {
				return nil, err
			}
		}
	}
	return nameLinks(q, found.groups, query.GroupBy)
}

// revenueSpans returns the times whose rows a query counts. They differ from its window
// where it takes a frozen day whole, or not at all.
func revenueSpans(q storage.Querier, query Query, metric Metric) ([]part, error) {
	from, to := int64(query.Edges[0]), int64(query.Edges[len(query.Edges)-1])
	state, err := RollupStateOf(q, query.AccountID)
	if err != nil {
		return nil, err
	}
	query.Metrics = []Metric{metric}
	parts, _ := cutWindow(query, state)
	frozen, rest := parts[0], part{from: from, to: to, period: commonPeriod(query.Edges)}
	if !slices.Contains(frozen.sources, linkDaily) {
		return []part{rest}, nil
	}
	frozen.from, frozen.to = -floor(-frozen.from, oneDay), -floor(-frozen.to, oneDay)
	rest.from = max(from, state.Frozen.end())
	return []part{frozen, rest}, nil
}

// withoutRate cuts a selection of events down to the purchases and refunds
// that have no rate, and adds the columns code and net.
func withoutRate(events string) string {
	return `(SELECT e.*, e.currency AS code, e.revenue * ` + activity.SignSQL("e") + ` AS net FROM (` + events + `) e
		WHERE net != 0 AND ` + activity.BaseAmountSQL("e", "?1") + ` IS NULL)`
}

func waitingIn(table string) string { return withoutRate(activity.NotInCurrencySQL(table, "?1")) }

// waitingSources are a metric's sources cut down to the rows with no rate, which they find by an index.
func waitingSources(query Query, metric Metric) []Source {
	var sources []Source
	for _, source := range slices.Concat(rawSources, cohortSources) {
		if source.metrics[metric] == "" {
			continue
		}
		cut := *source.under(query)
		cut.table = cmp.Or(cut.waiting, waitingIn(cut.table))
		sources = append(sources, cut)
	}
	return sources
}

// unconvertedOfCustomer returns what a customer's net revenue lacks.
func unconvertedOfCustomer(q storage.Querier, accountID int64, id string) ([]money.Unconverted, error) {
	own := withoutRate(`SELECT * FROM events INDEXED BY events_by_customer WHERE user_id = ?1 AND customer_id = ?2`)
	found := lackingSum{groups: Lacking{}}
	err := found.addGroups(q, nil, 0, ` FROM `+own+` r`, accountID, id)
	return found.groups.Total(), err
}

// FirstFrozenRevenue returns the first frozen day with revenue, if it is among an account's oldest totals.
func FirstFrozenRevenue(q storage.Querier, accountID int64) ([]storage.Time, error) {
	state, err := RollupStateOf(q, accountID)
	if err != nil {
		return nil, err
	}
	return storage.All[storage.Time](q, `SELECT day FROM (SELECT day, revenue FROM link_daily INDEXED BY link_daily_by_day
		WHERE user_id = ? AND day <= ? ORDER BY day LIMIT ?) WHERE revenue != 0 LIMIT 1`, accountID, state.Frozen, mostChecked)
}
