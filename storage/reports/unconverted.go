package reports

import (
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

// OtherCodes stands for the made-up codes past the first few. It has a count, and no amount.
const OtherCodes = "(other)"

// Anyone with an app's public key can make codes up.
const mostMadeUpCodes = 20

// waitingCode is the currency of an amount that has no rate, and None for any other row.
const waitingCode Dimension = "waiting_code"

// ReadUnconverted returns what one of Revenue and CohortRevenue lacks in the answer
// to a query, under the same keys. Pass the view that was read.
func ReadUnconverted(q storage.Querier, query Query, metric Metric) (Lacking, error) {
	waits, err := storage.One[bool](q, `SELECT EXISTS (`+activity.NotInCurrencySQL(Events.table, "?1")+`)
		OR EXISTS (`+activity.NotInCurrencySQL(ErasedEvents.table, "?1")+`)`, query.AccountID)
	if err != nil || !waits {
		return nil, err
	}
	state, err := RollupStateOf(q, query.AccountID)
	if err != nil {
		return nil, err
	}
	r, waiting := newReading(q, query.AccountID, query.ReengagementHours), query
	waiting.Metrics, waiting.Ages = []Metric{waitingCount, waitingAmount}, nil
	waiting.GroupBy = append(slices.Clone(query.GroupBy), waitingCode)
	waiting.Filters = append(slices.Clone(query.Filters), Filter{waitingCode, true, []string{None}})
	asked, err := r.newRequest(waiting)
	if err != nil {
		return nil, err
	}
	var madeUp madeUpCodes
	asked.rename = madeUp.name
	if err := r.run(waitingParts(planOf(query, &request{metrics: []Metric{metric}}, state).parts, asked)); err != nil {
		return nil, err
	}
	lacking := Lacking{}
	return lacking, asked.groups.drain(func(g group) error {
		last := len(g.values) - 1
		amounts := unconvertedIn(g.values[last], g.waitingAmount, g.waitingCount)
		g.values = g.values[:last]
		for _, key := range g.keys(query.GroupBy) {
			lacking[key] = money.AddUnconverted(lacking[key], amounts)
		}
		return nil
	})
}

// waitingParts reads the raw rows behind each part of a plan, those behind a frozen day's totals too.
func waitingParts(counted []part, asked *request) (parts []part) {
	for _, p := range counted {
		p.request, p.metrics = asked, asked.metrics
		if p.source != dayTotals && p.source != linkDaily {
			parts = append(parts, p)
			continue
		}
		for _, p.source = range []*Source{outcomes, erasedOutcomes} {
			p.rawOnly, p.wholeDays = false, true
			parts = append(parts, p)
		}
	}
	return parts
}

type madeUpCodes []string

func (seen *madeUpCodes) name(d Dimension, code string) string {
	switch {
	case d != waitingCode || money.IsCurrency(code) || slices.Contains(*seen, code):
	case len(*seen) < mostMadeUpCodes:
		*seen = append(*seen, code)
	default:
		return OtherCodes
	}
	return code
}

func unconvertedIn(code string, amount money.Amount, count int64) money.Unconverted {
	if code == OtherCodes {
		amount = 0
	}
	return money.Unconverted{Currency: code, Amount: amount, Count: count}
}

// unconvertedOfCustomer returns what a customer's net revenue lacks.
func unconvertedOfCustomer(q storage.Querier, accountID int64, id string) ([]money.Unconverted, error) {
	type waiting struct {
		Code   string       `db:"code"`
		Amount money.Amount `db:"amount"`
	}
	var madeUp madeUpCodes
	total := []money.Unconverted{}
	err := storage.Each(q, func(w waiting) error {
		total = money.AddUnconverted(total, unconvertedIn(madeUp.name(waitingCode, w.Code), w.Amount, 1))
		return nil
	}, `SELECT r.currency AS code, `+sentRevenue+` AS amount FROM events r INDEXED BY events_by_customer
		WHERE user_id = ?1 AND customer_id = ?2 AND `+lacksRate+` ORDER BY 1`, accountID, id)
	return total, err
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
