package reports

import (
	"cmp"
	"math"
	"slices"

	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
	"tapline/storage/reports"
)

// costField is how a cost is read in one dimension. Its value is "" where the cost does not say.
type costField struct {
	by    costs.By
	value func(*costs.Spend) string
}

// costFields are the only dimensions that costs have.
var costFields = map[reports.Dimension]costField{
	reports.Network:  {costs.ByNetwork, func(s *costs.Spend) string { return cmp.Or(s.Network, reports.None) }},
	reports.Campaign: {costs.ByCampaign, func(s *costs.Spend) string { return cmp.Or(s.Campaign, reports.None) }},
	reports.Adgroup:  {costs.ByAdgroup, func(s *costs.Spend) string { return s.Adgroup }},
	reports.Creative: {costs.ByCreative, func(s *costs.Spend) string { return s.Creative }},
	reports.App:      {costs.ByApp, func(s *costs.Spend) string { return s.App }},
	reports.Country:  {costs.ByCountry, func(s *costs.Spend) string { return s.Country }},
}

// spending is a sum of costs.
type spending struct {
	amount      money.Amount
	unconverted []money.Unconverted
}

func (s *spending) add(other spending) {
	s.amount, s.unconverted = s.amount.Plus(other.amount), money.AddUnconverted(s.unconverted, other.unconverted...)
}

func (s spending) any() bool { return s.amount != 0 || len(s.unconverted) > 0 }

// takesCosts reports whether costs can be cut as the question is. They are known by the day.
func (question Question) takesCosts() bool {
	return question.Window.Granularity == byDay && !slices.ContainsFunc(question.dimensions(), func(d reports.Dimension) bool {
		return costFields[d].value == nil
	})
}

func (a *Answer) hasCosts() bool { return len(a.costs.campaigns) > 0 }

// addCosts puts the window's costs in their groups.
func (a *Answer) addCosts(spends []costs.Spend) {
	for i := range spends {
		s := &spends[i]
		cost := spending{s.Amount, s.Unconverted}
		day, _ := slices.BinarySearch(a.Window.buckets, s.Date)
		if share := a.Window.shareOfDay(day); share < 1 {
			cost.amount = money.Amount(math.Round(share * float64(cost.amount)))
		}
		passes, sure := passesFilters(s, a.Filters)
		if !passes || !cost.any() {
			continue
		}
		a.costs.add(s, day)
		key := reports.Key{Bucket: a.bucketOfDay(day)}
		for place, d := range a.By {
			key.Values[place] = costFields[d].value(s)
		}
		for _, l := range a.levels {
			a.placeCost(l, l.key(key), day, cost, sure)
		}
	}
}

// passesFilters is not sure of a cost that does not say what a filter asks.
func passesFilters(s *costs.Spend, filters []reports.Filter) (passes, sure bool) {
	sure = true
	for _, f := range filters {
		value := costFields[f.Dimension].value(s)
		named := slices.ContainsFunc(f.Values, func(v string) bool { return f.Dimension.Spelling(v) == value })
		if value == "" {
			sure = false
		} else if named == f.Exclude {
			return false, false
		}
	}
	return true, sure
}

// placeCost puts a cost that does not name a value in the row for none, and notes that it could be any row's.
func (a *Answer) placeCost(l *level, key reports.Key, day int, cost spending, passedFilters bool) {
	vague := slices.Contains(key.Values[:len(l.by)], "")
	if vague || !passedFilters {
		sum := l.unplaced[key]
		sum.add(cost)
		l.unplaced[key] = sum
	}
	if !passedFilters {
		return
	}
	for i := range l.by {
		key.Values[i] = cmp.Or(key.Values[i], reports.None)
	}
	s := l.at(key)
	if s.cost.add(cost); vague {
		s.vagueCost = s.vagueCost.Plus(cost.amount)
	}
	for _, at := range a.ages {
		if a.counted[at].has(day) {
			s.aged(at).cost.add(cost)
		}
	}
}

// unplacedIn returns the cost that could be a group's, wholly or in part.
func (l *level) unplacedIn(key reports.Key) (sum spending) {
	if len(l.unplaced) == 0 {
		return sum
	}
	for blanks := range 1 << len(l.by) {
		pattern := key
		for i := range l.by {
			if blanks>>i&1 == 1 {
				pattern.Values[i] = ""
			}
		}
		sum.add(l.unplaced[pattern])
	}
	return sum
}

func (s *sum) costLeftOut(cost spending) LeftOut {
	return LeftOut{UnconvertedCost: cost.unconverted, UnplacedCost: s.unplaced.amount.Plus(-s.vagueCost)}
}

func costValue(s *sum) Value {
	nothingSure := s.cost.amount == 0 && (s.cost.any() || s.unplaced.any())
	return Value{Known: !nothingSure, Amount: s.cost.amount, LeftOut: s.costLeftOut(s.cost)}
}

func cpiValue(s *sum) Value {
	v := Value{LeftOut: s.costLeftOut(s.cost)}
	if s.cost.amount > 0 && !s.unplaced.any() {
		v = amountPer(s.cost.amount, s.paidInstalls, v.LeftOut)
	}
	v.Installs = s.paidInstalls
	return v
}

// costReader reads each window's costs once, however many questions need them.
type costReader struct {
	q         storage.Querier
	accountID int64
	read      map[costSpan][]costs.Spend
}

type costSpan struct {
	first, last string
	by          costs.By
}

func (r costReader) of(question Question) (spends []costs.Spend, err error) {
	span := costSpan{question.Window.Start, question.Window.End, costs.ByDate | costs.ByNetwork | costs.ByCampaign}
	for _, d := range question.dimensions() {
		span.by |= costFields[d].by
	}
	if spends, known := r.read[span]; known {
		return spends, nil
	}
	r.read[span], err = costs.Sum(r.q, r.accountID, span.first, span.last, span.by)
	return r.read[span], err
}
