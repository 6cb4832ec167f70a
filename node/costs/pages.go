package costs

import (
	"cmp"
	"embed"
	"net/url"
	"slices"

	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/storage/costs"
)

//go:embed templates static
var files embed.FS

var (
	listPage = ui.NewPage(files, "templates/costs.html", "templates/parts.html")
	formPage = ui.NewPage(files, "templates/form.html", "templates/parts.html")
)

const campaignsOffered = 1000

func (s *Service) pages() []ui.Route {
	under := ui.Menu{Under: "Campaigns"}
	list := ui.Get("/:account/costs", ui.Viewer, s.showCosts, under)
	entry := ui.Get("/:account/costs/new", ui.Member, showEntry, under)
	deletion := ui.Get("/:account/costs/delete", ui.Member, showDeletion, under)
	return []ui.Route{
		list, entry, deletion,
		list.Post("/:account/costs/upload", ui.Member, s.uploadFile),
		list.Post("/:account/costs/map", ui.Member, s.mapCampaign),
		list.Post("/:account/costs/unmap", ui.Member, s.unmapCampaign),
		entry.Post("/:account/costs/new", ui.Member, s.enterCost),
		deletion.Post("/:account/costs/delete", ui.Member, s.deleteSelected),
	}
}

// campaignRow is all that is stored under one name.
type campaignRow struct {
	Stored
	Sum      Summary
	IsByHand bool
}

// Query names the row to the forms that map and delete it.
func (r campaignRow) Query(name string) string {
	return "?" + url.Values{name: {r.Campaign}, "network": {r.Network}}.Encode()
}

func campaignRows(totals []*costs.Total, m matching) (rows []campaignRow) {
	for len(totals) > 0 {
		first, same := m.show(totals[0]), 1
		for ; same < len(totals) && totals[same].Network == first.Network && totals[same].Campaign == first.Campaign; same++ {
			if other := m.show(totals[same]); first.Matched && !other.Matched { // what needs mending is what to show
				first = other
			}
		}
		_, mapping := m.mapper.CampaignOf(first.Network, first.Campaign, string(first.CampaignID))
		rows = append(rows, campaignRow{first, summarize(totals[:same]), mapping != nil && !mapping.IsAutomatic})
		totals = totals[same:]
	}
	slices.SortStableFunc(rows, func(a, b campaignRow) int { return cmp.Compare(b.Sum.LastDate, a.Sum.LastDate) })
	return rows
}

func (s *Service) showCosts(v *ui.Visit) error {
	q := s.replica.DB.Reader(storage.Reports.For(v.Context(), v.Account.ID)) // matching reads a report
	totals, err := costs.Selection{}.Totals(q, v.Account.ID, false)
	if err != nil {
		return asRefusal(err)
	}
	matching, err := readMatching(q, v.Account.ID, v.Now())
	if err != nil {
		return err
	}
	byHand := slices.DeleteFunc(slices.Clone(matching.mappings), func(m costs.Mapping) bool { return m.IsAutomatic })
	return v.Render(listPage, "Costs", struct {
		Campaigns ui.Paged[campaignRow]
		Networks  []Summary
		Mappings  costs.Mappings
		Mapping   *mappingForm
	}{ui.PaginateAll(v, campaignRows(totals, matching)), byNetwork(totals), byHand, mappingAskedFor(v, totals, matching)})
}

func byNetwork(totals []*costs.Total) (sums []Summary) {
	for len(totals) > 0 {
		same := slices.IndexFunc(totals, func(t *costs.Total) bool { return t.Network != totals[0].Network })
		if same < 0 {
			same = len(totals)
		}
		sums, totals = append(sums, summarize(totals[:same])), totals[same:]
	}
	return sums
}

// mappingForm is drawn by hand, so that it can offer the reports' campaigns and still take one that has no click yet.
type mappingForm struct {
	NewMapping
	Offered []string
}

// mappingAskedFor takes ?map as the costs' name or id of a campaign, or as what they count under now.
func mappingAskedFor(v *ui.Visit, totals []*costs.Total, m matching) *mappingForm {
	asked := cmp.Or(v.PostForm.Get("cost_campaign"), v.Query("map"))
	if asked == "" || !v.CanEdit() {
		return nil
	}
	network := networkNamed(cmp.Or(v.PostForm.Get("network"), v.Query("network")))
	form := &mappingForm{NewMapping{Network: network, CostCampaign: asked}, m.reported[:min(len(m.reported), campaignsOffered)]}
	for _, isAsked := range []func(Stored) bool{
		func(c Stored) bool { return c.Campaign == asked || c.CampaignID == storage.Text(asked) },
		func(c Stored) bool { return c.CountsUnder == asked },
	} {
		i := slices.IndexFunc(totals, func(t *costs.Total) bool { return (network == "" || t.Network == network) && isAsked(m.show(t)) })
		if i < 0 {
			continue
		}
		form.Network, form.CostCampaign = totals[i].Network, totals[i].Campaign
		if _, mapping := m.mapper.CampaignOf(form.Network, form.CostCampaign, totals[i].CampaignID); mapping != nil && !mapping.IsAutomatic {
			form.CostCampaign, form.Campaign = mapping.CostCampaign, mapping.Campaign
		}
		break
	}
	return form
}

func (s *Service) mapCampaign(v *ui.Visit) error {
	mapping, err := s.setMap(v.Context(), mappingChange(v.Actor(), v.PostForm))
	if err != nil {
		return err
	}
	return v.Done(v.Path("costs"), "The costs of “"+mapping.CostCampaign+"” now count under “"+mapping.Campaign+"”.")
}

func (s *Service) unmapCampaign(v *ui.Visit) error {
	if err := s.removeMapping(v.Context(), v.Actor(), v.PostForm); err != nil {
		return err
	}
	return v.Done(v.Path("costs"), "The mapping is removed.")
}
