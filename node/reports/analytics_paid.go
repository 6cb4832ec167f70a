package reports

import (
	"cmp"
	"slices"

	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/reports"
)

// This file decides which installs were paid for. Only those count in cpi and ROAS,
// so that neither organic installs nor a free campaign's flatter the money spent.

// source is where clicks and installs came from.
type source struct{ network, campaign string }

// paidCampaigns are those with a cost in a window.
type paidCampaigns struct {
	campaigns map[string]*paidCampaign
	spread    bool // some cost is an even share of a longer period's
}

type paidCampaign struct {
	costs   map[string]*networkCosts // by network
	traffic map[string]bool          // the networks with a click or an install
}

type networkCosts struct {
	name string // the campaign's, before mapping
	days []int
}

func (p *paidCampaigns) add(s *costs.Spend, day int) {
	network, name := costFields[reports.Network].value(s), costFields[reports.Campaign].value(s)
	if p.campaigns[name] == nil {
		p.campaigns[name] = &paidCampaign{map[string]*networkCosts{}, map[string]bool{}}
	}
	c := p.campaigns[name]
	if c.costs[network] == nil {
		c.costs[network] = &networkCosts{name: cmp.Or(s.Name, name)}
	}
	if place, known := slices.BinarySearch(c.costs[network].days, day); !known {
		c.costs[network].days = slices.Insert(c.costs[network].days, place, day)
	}
	p.spread = p.spread || s.Spread
}

// isShared reports whether a name stands for a campaign on each of several networks. Otherwise the name
// alone matches, since a link need not say which network it runs on, or can call it something else.
func (p *paidCampaigns) isShared(name string) bool {
	c := p.campaigns[name]
	if c == nil {
		return false
	}
	var own, other bool
	for network := range c.traffic {
		own = own || c.costs[network] != nil
		other = other || c.costs[network] == nil && network != reports.None
	}
	return len(c.costs) > 1 || own && other || name == reports.None
}

// paidFor reports whether a source has a cost on any of some days.
func (p *paidCampaigns) paidFor(from source, within days) bool {
	c := p.campaigns[from.campaign]
	if c == nil || from.campaign == reports.Organic {
		return false
	}
	for network, cost := range c.costs {
		place, _ := slices.BinarySearch(cost.days, within.first)
		if place < len(cost.days) && within.has(cost.days[place]) && (network == from.network || !p.isShared(from.campaign)) {
			return true
		}
	}
	return false
}

// askTraffic adds the parts that tell paid installs from the rest. They must be taken before the cohorts are.
// Clicks are most of the rows, so every question of a scope asks for them in the same way, and so only once.
func (a *Answer) askTraffic(query reports.Query) {
	if !a.hasCosts() || !slices.ContainsFunc(a.workable(), func(m Metric) bool { return m.usesCost && len(m.needs) > 0 }) {
		return
	}
	query.Metrics = []reports.Metric{reports.ClickCount, reports.InstallCount}
	a.parts = append(a.parts, a.atLevel(part{query: query, take: a.takeTraffic, byCampaign: true}, &level{}))
	if slices.ContainsFunc(a.workable(), func(m Metric) bool { return m.usesCost && slices.Contains(m.needs, reports.InstallCount) }) {
		query.Metrics = []reports.Metric{reports.InstallCount}
		a.addPart(part{query: query, take: a.takePaidInstalls, byCampaign: true})
	}
}

func (a *Answer) takeTraffic(_ storage.Querier, p part, result reports.Result) error {
	for key := range result.Groups {
		if from := p.sourceOf(key); a.costs.campaigns[from.campaign] != nil {
			a.costs.campaigns[from.campaign].traffic[from.network] = true
		}
	}
	a.installsSince = result.Since
	return nil
}

func (a *Answer) takePaidInstalls(_ storage.Querier, p part, result reports.Result) error {
	for key, figures := range result.Groups {
		for _, l := range p.levels {
			if a.isPaid(p, l, key, days{0, len(a.Window.buckets)}) {
				l.at(key).paidInstalls += figures.Installs
			}
		}
	}
	return nil
}

// isPaid takes the days that a figure counts. In a time series, no cost pays for installs that came before it.
func (a *Answer) isPaid(p part, l *level, key reports.Key, counted days) bool {
	if l.overTime {
		counted.end = min(counted.end, a.starts[key.Bucket+1])
	}
	return p.byCampaign && a.costs.paidFor(p.sourceOf(key), counted)
}

func (p part) sourceOf(key reports.Key) source {
	by := p.query.GroupBy
	return source{key.Values[slices.Index(by, reports.Network)], key.Values[slices.Index(by, reports.Campaign)]}
}
