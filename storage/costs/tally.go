package costs

import (
	"maps"
	"slices"

	"tapline/storage/money"
)

// Total is what one campaign cost in one currency.
type Total struct {
	campaign
	FirstDate, LastDate string
	Amount              money.Amount
	Impressions, Clicks int64
	Spread              bool
}

// Tally adds costs up by campaign, as they were sent.
type Tally struct {
	byDay  bool
	totals map[totalKey]*Total

	// Entries come month by month, so most need no search and no date.
	month *month
	ofDay [32]*Total
}

type totalKey struct {
	campaign
	date string
}

func (t *Tally) addDays(m *month, days daySet) {
	for _, e := range m.entries {
		if days.has(e.day) {
			t.add(m, e)
		}
	}
}

func (t *Tally) add(m *month, e entry) {
	if t.month != m {
		t.month, t.ofDay = m, [32]*Total{}
	}
	if t.ofDay[e.day] == nil {
		t.ofDay[e.day] = t.totalOn(m.campaign, dateIn(m.month, e.day))
	}
	total := t.ofDay[e.day]
	total.Amount, total.Spread = total.Amount.Plus(e.amount), total.Spread || e.spread
	total.Impressions, total.Clicks = total.Impressions+e.impressions, total.Clicks+e.clicks
}

func (t *Tally) totalOn(c campaign, date string) *Total {
	key := totalKey{campaign: c}
	if t.byDay {
		key.date = date
	}
	if t.totals == nil {
		t.totals = map[totalKey]*Total{}
	}
	if t.totals[key] == nil {
		t.totals[key] = &Total{campaign: c, FirstDate: date}
	}
	total := t.totals[key]
	total.FirstDate, total.LastDate = min(total.FirstDate, date), max(total.LastDate, date)
	return total
}

// Totals returns them by network, name and date.
func (t *Tally) Totals() []*Total {
	return slices.SortedFunc(maps.Values(t.totals), func(a, b *Total) int { return slices.Compare(a.order(), b.order()) })
}

func (t *Total) order() []string {
	return []string{t.Network, t.Campaign, t.CampaignID, t.AdAccount, t.App, t.Currency, t.FirstDate}
}
