package demo

import (
	"cmp"
	"math"
	"math/rand/v2"
	"time"

	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/money"
)

const (
	cent          = money.Unit / 100
	costsPerChunk = 2000

	// What networks count beside a cost.
	clicksPerTap        = 1.12 // some never reach the link
	clicksPerInstall    = 2.4  // in a store
	impressionsPerClick = 70
)

// bill is one transaction's costs.
type bill struct {
	AccountID int64
	Costs     []costs.Cost
}

func storeCosts(tx *storage.Tx, b bill) (struct{}, error) {
	return struct{}{}, costs.Store(tx, b.AccountID, b.Costs...)
}

// costsOf bills each day for the installs that its traffic should bring, so that a CPI is the same in a history of any size.
func (c calendar) costsOf(hours []span, installRate float64) (list []costs.Cost) {
	chance := rand.New(rand.NewPCG(0, 0))
	for i := range campaigns {
		paid := &campaigns[i].value
		installs := (1 - returnRate) * (1 - unconnectedRate) * installRate * paid.installs
		for _, d := range c.daysOf(paid, campaigns[i].weight, hours) {
			list = append(list, paid.bill(chance, d.date, d.taps*installs, d.taps*clicksPerTap)...)
		}
	}
	for i := range storefronts {
		paid := &storefronts[i].value
		for _, d := range c.daysOf(paid, storefronts[i].weight, hours) {
			list = append(list, paid.bill(chance, d.date, d.taps*installRate, d.taps*installRate*clicksPerInstall)...)
		}
	}
	return list
}

type paidDay struct {
	date string
	taps float64 // the campaign's share, by its weight
}

func (c calendar) daysOf(paid *campaign, weight int, hours []span) (days []paidDay) {
	for _, hour := range hours {
		if paid.cpi == 0 || !c.runs(paid, hour.From) {
			continue
		}
		if date := hour.From.UTC().Format(time.DateOnly); days == nil || days[len(days)-1].date != date {
			days = append(days, paidDay{date: date})
		}
		days[len(days)-1].taps += float64(hour.Taps*weight) / c.running(hour.From)
	}
	return days
}

// bill splits a day's cost among a campaign's ads.
func (c *campaign) bill(chance *rand.Rand, date string, installs, clicks float64) (list []costs.Cost) {
	ads := c.ads
	if ads == nil {
		ads = choices[ad]{{1, noAd}}
	}
	for _, a := range ads {
		share := float64(a.weight) / float64(ads.total()) * (0.85 + 0.3*chance.Float64())
		if c.slug == "" { // in a store the weight is of installs, which a weak ad pays more for
			share /= a.value.appeal
		}
		if cents := math.Round(100 * c.cpi * installs * share); cents > 0 {
			list = append(list, costs.Cost{
				Date: date, Network: string(c.source), Campaign: cmp.Or(c.billedAs, string(c.name)), CampaignID: c.appleID,
				Adgroup: a.value.group, AdgroupID: a.value.appleID, Creative: a.value.creative,
				Currency: "EUR", Amount: money.Amount(cents) * cent,
				Clicks: int64(math.Round(clicks * share)), Impressions: int64(clicks * share * impressionsPerClick / a.value.appeal),
			})
		}
	}
	return list
}
