package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/reports"
)

const topNetworks = 6

// Devices is what a scope's installs were on, and what Apple said of them.
type Devices struct {
	Coverage
	Models             []Model // all of them, with the most first installs first
	Carriers           []Share
	Connectivity       []Share
	SearchAds          []Share
	SearchAdsCampaigns []SearchAdsCampaign
}

// Model is the installs on one model of device.
type Model struct {
	Model, Manufacturer  string
	MarketingName        string // of an Android model, if it is known
	Installs, Reinstalls int64
}

// SearchAdsCampaign is the installs that Apple credits to a campaign in one way.
type SearchAdsCampaign struct {
	CampaignID int64
	ClaimType  string
	Installs   int64
}

// Devices reads the facets of a scope's installs.
func (r *Reporter) Devices(ctx context.Context, account accounts.Account, s Scope) (d Devices, err error) {
	if err := s.needInstalls(); err != nil {
		return d, err
	}
	p, models := r.passFor(account), map[string]Model{}
	carriers, connections, statuses := tally{}, tally{}, tally{}
	p.count(p.launches(s, reports.ModelFacet, reports.ManufacturerFacet), func(key reports.Key, f reports.Figures) {
		m := models[key.Values[0]]
		if m.Model = key.Values[0]; key.Values[1] != reports.None {
			m.Manufacturer = max(m.Manufacturer, key.Values[1])
		}
		if m.Installs, m.Reinstalls = m.Installs+f.Installs, m.Reinstalls+f.Reinstalls; m.Installs+m.Reinstalls > 0 {
			models[m.Model] = m
		}
	})
	// An update on a device that was seen before is a reinstall here, as it is in every total.
	for facet, counts := range map[reports.Dimension]tally{reports.CarrierFacet: carriers, reports.ConnectivityFacet: connections} {
		p.count(p.launches(s, facet), func(key reports.Key, f reports.Figures) { counts[key.Values[0]] = f.Installs + f.Reinstalls })
	}
	searchAds := p.launches(s, reports.SearchAdsStatus, reports.SearchAdsCampaign, reports.SearchAdsClaim)
	p.count(searchAds, func(key reports.Key, f reports.Figures) {
		if statuses[key.Values[0]] += f.Launches; key.Values[1] != reports.None {
			id, _ := strconv.ParseInt(key.Values[1], 10, 64) // Apple's ids are numbers
			d.SearchAdsCampaigns = append(d.SearchAdsCampaigns, SearchAdsCampaign{id, key.Values[2], f.Launches})
		}
	})
	err = r.turns.View(ctx, func(q storage.Querier) (err error) {
		if err = p.run(q); err == nil {
			d.Models, err = namedModels(q, models)
		}
		return err
	})
	delete(statuses, reports.None)
	d.Coverage, d.Carriers, d.Connectivity, d.SearchAds = s.coverage(p.partial), carriers.shares(), connections.shares(), statuses.shares()
	slices.SortFunc(d.SearchAdsCampaigns, func(a, b SearchAdsCampaign) int {
		return cmp.Or(cmp.Compare(b.Installs, a.Installs), cmp.Compare(a.CampaignID, b.CampaignID), cmp.Compare(a.ClaimType, b.ClaimType))
	})
	return d, err
}

func namedModels(q storage.Querier, models map[string]Model) ([]Model, error) {
	names, err := reports.MarketingNames(q, slices.Collect(maps.Keys(models)))
	list := slices.SortedFunc(maps.Values(models), func(a, b Model) int {
		return cmp.Or(cmp.Compare(b.Installs, a.Installs), cmp.Compare(b.Reinstalls, a.Reinstalls), cmp.Compare(a.Model, b.Model))
	})
	for i := range list {
		list[i].MarketingName = names[list[i].Model]
	}
	return list, err
}
