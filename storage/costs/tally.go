package costs

import (
	"cmp"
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
	totals map[campaign]*Total

	// Entries come month by month, so most need no search and no date.
	month    *month
	total    *Total
	monthHas daySet
}

func (t *Tally) add(m *month, e entry) {
	if t.month != m {
		if t.totals == nil {
			t.totals = map[campaign]*Total{}
		}
		if t.totals[m.campaign] == nil {
			t.totals[m.campaign] = &Total{campaign: m.campaign}
		}
		t.month, t.total, t.monthHas = m, t.totals[m.campaign], 0
	}
	total := t.total
	if !t.monthHas.has(e.day) {
		date := dateIn(m.month, e.day)
		total.FirstDate, total.LastDate = min(cmp.Or(total.FirstDate, date), date), max(total.LastDate, date)
		t.monthHas |= 1 << e.day
	}
	total.Amount, total.Spread = total.Amount.Plus(e.amount), total.Spread || e.spread
	total.Impressions, total.Clicks = total.Impressions+e.impressions, total.Clicks+e.clicks
}

// Totals returns them by network and name.
func (t *Tally) Totals() []*Total {
	return slices.SortedFunc(maps.Values(t.totals), func(a, b *Total) int { return a.compare(b.campaign) })
}

func (c campaign) compare(other campaign) int {
	texts := func(c campaign) []string {
		return []string{c.Network, c.Campaign, c.CampaignID, c.AdAccount, c.App, c.Currency}
	}
	return slices.Compare(texts(c), texts(other))
}
