package costs

import (
	"cmp"
	"encoding/json"
	"slices"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/money"
)

// Spend is costs as reports count them. A text is empty where the costs do not say, or the sum is not by it.
type Spend struct {
	Date     string // YYYY-MM-DD
	Network  string // as reports spell it
	Campaign string // after mapping
	Name     string // of the campaign, as the costs have it: for showing beside one that installs know by its id

	Adgroup, Creative, App, Country string

	Amount              money.Amount        // in the account's currency, at each day's rate
	Unconverted         []money.Unconverted // what Amount lacks
	Impressions, Clicks int64
	Spread              bool // some of it is an even share of a longer period's cost
}

// By is a set of the fields that a sum keeps apart.
type By uint

// ByName tells apart the campaigns that are mapped to one. Without it, ByCampaign gives the Name of one of them.
const (
	ByDate By = 1 << iota
	ByNetwork
	ByCampaign
	ByName
	ByAdgroup
	ByCreative
	ByApp
	ByCountry

	byPart = ByAdgroup | ByCreative | ByCountry
)

// Between returns the costs from one date to another, both included, in full detail.
// Sum is many times as quick for a caller that needs less.
func Between(q storage.Querier, accountID int64, firstDate, lastDate string) ([]Spend, error) {
	return Sum(q, accountID, firstDate, lastDate, ByDate|ByNetwork|ByCampaign|ByApp|byPart)
}

// Sum adds up the costs from one date to another, both included. The order is stable, and otherwise means nothing.
func Sum(q storage.Querier, accountID int64, firstDate, lastDate string, by By) ([]Spend, error) {
	mappings, err := MappingsOf(q, accountID)
	if err != nil {
		return nil, err
	}
	factors, err := factorsBetween(q, accountID, firstDate, lastDate)
	if err != nil {
		return nil, err
	}
	s := summer{
		by: by, firstDate: firstDate, lastDate: lastDate, mapper: mappings.Mapper(), factors: factors,
		places: map[group]*places{}, sums: []Spend{},
	}
	err = rowsBetween(q, accountID, firstDate, lastDate, s.addRow)
	return s.sums, err
}

// group is the texts that the entries of a sum share.
type group struct{ month, network, campaign, name, adgroup, creative, app, country string }

// places is where a group's sums are in the result, counting from 1: by day, or else the first.
type places struct {
	group
	shownName string
	byDay     [32]int32
}

type summer struct {
	by                  By
	firstDate, lastDate string
	mapper              Mapper
	factors             factors

	places map[group]*places
	sums   []Spend
}

func (s *summer) addRow(r row) error {
	byPart, err := s.placesOfParts(&r)
	if err != nil {
		return err
	}
	month := r.month()
	days, factors := daysBetween(month, s.firstDate, s.lastDate), s.factors.of(r.Currency, month)
	var dates [32]string
	return r.eachEntry(func(e entry) {
		if !days.has(e.day) {
			return
		}
		var day uint8
		if s.by&ByDate != 0 {
			if day = e.day; dates[day] == "" {
				dates[day] = dateIn(month, day)
			}
		}
		sum := s.sumAt(byPart[min(int(e.part), len(byPart)-1)], day, dates[day])
		if factor := factors[e.day]; factor != 0 || e.amount == 0 {
			sum.Amount = sum.Amount.Plus(factor.Of(e.amount))
		} else {
			sum.Unconverted = money.AddUnconverted(sum.Unconverted, money.Unconverted{Currency: r.Currency, Amount: e.amount, Count: 1})
		}
		sum.Impressions, sum.Clicks, sum.Spread = sum.Impressions+e.impressions, sum.Clicks+e.clicks, sum.Spread || e.spread
	})
}

func (s *summer) sumAt(p *places, day uint8, date string) *Spend {
	if p.byDay[day] == 0 {
		if len(s.sums) == cap(s.sums) {
			s.sums = slices.Grow(s.sums, len(s.sums)) // append grows a long list by only a quarter
		}
		s.sums = append(s.sums, Spend{
			Date: date, Network: p.network, Campaign: p.campaign, Name: p.shownName,
			Adgroup: p.adgroup, Creative: p.creative, App: p.app, Country: p.country,
		})
		p.byDay[day] = int32(len(s.sums))
	}
	return &s.sums[p.byDay[day]-1]
}

// placesOfParts returns one for all parts if the sum does not tell them apart.
func (s *summer) placesOfParts(r *row) ([]*places, error) {
	parts := []part{{}}
	if s.by&byPart != 0 {
		if err := json.Unmarshal([]byte(r.Parts), &parts); err != nil {
			return nil, err
		}
	}
	mapped, _ := s.mapper.CampaignOf(r.Network, r.Campaign, r.CampaignID)
	list := make([]*places, len(parts))
	for i, p := range parts {
		if r.Network == string(clicks.AppleSearchAds) && mapped == r.CampaignID { // such installs know nothing by name
			p.Adgroup, p.Creative = cmp.Or(p.AdgroupID, p.Adgroup), cmp.Or(p.CreativeID, p.Creative)
		}
		g := group{
			s.kept(ByDate, r.month()), s.kept(ByNetwork, r.Network), s.kept(ByCampaign, mapped), s.kept(ByName, r.Campaign),
			s.kept(ByAdgroup, p.Adgroup), s.kept(ByCreative, p.Creative), s.kept(ByApp, r.App), s.kept(ByCountry, p.Country),
		}
		if s.places[g] == nil {
			s.places[g] = &places{group: g, shownName: s.kept(ByCampaign|ByName, r.Campaign)}
		}
		list[i] = s.places[g]
	}
	return list, nil
}

func (s *summer) kept(field By, text string) string {
	if s.by&field == 0 {
		return ""
	}
	return text
}
