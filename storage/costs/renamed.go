package costs

import (
	"tapline/storage"
	"tapline/storage/money"
)

// Most exports have no ids, and give a campaign's whole past under its present name. So a campaign
// that was renamed would count twice. Its figures give it away: no two campaigns have the same
// cost, impressions and clicks day after day.

// Fewer impressions than this can be equal by chance.
const tellingImpressions = 100

// dayFigures is what a whole campaign did on one day.
type dayFigures struct {
	network, currency, month string
	day                      uint8
	amount                   money.Amount
	impressions, clicks      int64
}

func (m *month) dayFigures() (list []dayFigures) {
	var byDay [32]dayFigures
	for _, e := range m.entries {
		sum := byDay[e.day]
		byDay[e.day] = dayFigures{
			m.Network, m.Currency, m.month, e.day, sum.amount.Plus(e.amount), sum.impressions + e.impressions, sum.clicks + e.clicks,
		}
	}
	for _, figures := range byDay {
		if figures.amount > 0 {
			list = append(list, figures)
		}
	}
	return list
}

// renamed returns the stored campaigns that the upload has under another name.
func (u *Upload) renamed(q storage.Querier, accountID int64, named index) (map[campaign]bool, error) {
	if u.Scope != SameCampaigns {
		return nil, nil
	}
	sent := map[dayFigures]*campaign{}
	for _, m := range u.months {
		for _, figures := range m.dayFigures() {
			sent[figures] = &m.campaign
		}
	}
	type likeness struct{ days, equalDays, impressions int64 }
	likenesses := map[campaign]likeness{}
	err := u.eachStored(q, accountID, named, func(_ int64, stored *month) error {
		if len(named.sameAs(stored.campaign)) > 0 {
			return nil
		}
		like := likenesses[stored.campaign]
		for _, figures := range stored.dayFigures() {
			if u.days[figures.month].has(figures.day) {
				like.days++
			}
			if c := sent[figures]; c != nil && mayBeOne(c.CampaignID, stored.CampaignID) && mayBeOneAdAccount(c.AdAccount, stored.AdAccount) {
				like.equalDays, like.impressions = like.equalDays+1, like.impressions+figures.impressions
			}
		}
		likenesses[stored.campaign] = like
		return nil
	})
	renamed := map[campaign]bool{}
	for c, like := range likenesses { // the last days of an export are still changing
		renamed[c] = like.impressions >= tellingImpressions && 2*like.equalDays >= like.days
	}
	return renamed, err
}
