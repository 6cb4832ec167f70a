package links

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"tapline/node/frame/ui"
	"tapline/node/reports"
	"tapline/storage/links"
)

// The list's page can be sorted by more than the API's list: by campaign, and by the figures of its range.
var (
	figureSorts = []string{"clicks", "installs", "conversion", "opens", "leads", "revenue", referralsColumn}
	listedSorts = []ui.Option{
		{Label: "By created"}, {Value: "updated", Label: "By updated"}, {Value: "slug", Label: "By slug"},
		{Value: string(links.ByCampaign), Label: "By campaign"}, {Value: "clicks", Label: "By clicks"},
		{Value: "installs", Label: "By installs"}, {Value: "conversion", Label: "By conversion"}, {Value: "opens", Label: "By opens"},
		{Value: "leads", Label: "By leads"}, {Value: "revenue", Label: "By revenue"}, {Value: referralsColumn, Label: "By referrals"},
	}
)

const referralsColumn = "referrals"

// listOrderOf gives a figure the order of the links' counters, which breaks its ties.
func listOrderOf(query url.Values) (links.Order, error) {
	by := query.Get("sort")
	if query = maps.Clone(query); slices.Contains(figureSorts, by) {
		query.Set("sort", string(links.ByClicks))
	} else if by == string(links.ByCampaign) {
		query.Set("sort", string(links.BySlugs))
	}
	order, err := orderOf(query)
	if by == string(links.ByCampaign) {
		order.By = links.ByCampaign
	}
	return order, err
}

func listHeadings(v *ui.Visit, order links.Order) []ui.Heading {
	second, fourth := ui.Heading{Name: string(links.ByCampaign), Label: "Campaign"}, ui.Heading{Name: "opens", Label: "Opens"}
	last := ui.Heading{Name: string(links.ByCreated), Label: "Created"}
	switch v.Query("kind") {
	case "referral":
		second, fourth = ui.Heading{Label: "Customer"}, ui.Heading{Name: referralsColumn, Label: "Referrals"}
	case "temporary":
		second = ui.Heading{Label: "Expires"}
	}
	if order.By == links.ByUpdated {
		last = ui.Heading{Name: string(links.ByUpdated), Label: "Updated"}
	}
	headings := []ui.Heading{
		{Name: string(links.BySlugs), Label: "Link"}, second, {Name: "clicks", Label: "Clicks"}, {Name: "installs", Label: "Installs"},
		fourth, {Name: "leads", Label: "Leads"}, {Name: "revenue", Label: "Revenue"}, last,
	}
	for i := range headings {
		h, then := &headings[i], ""
		h.Numeric, h.Optional = i > 1, i == 1 || i > 3
		if h.Name == cmp.Or(v.Query("sort"), string(links.ByCreated)) {
			if h.Order, then = "descending", "asc"; order.Ascending {
				h.Order, then = "ascending", "desc"
			}
		}
		if h.Name != "" {
			h.Path = v.With("sort", h.Name, "order", then)
		}
	}
	return headings
}

// findPage returns a page of the list. To sort by a figure it reads those of every link, and puts unknown ones last.
func (s *Service) findPage(v *ui.Visit, search links.Search, scope reports.Scope, list *linkList, limit, offset int) ([]links.Link, error) {
	if !slices.Contains(figureSorts, v.Query("sort")) {
		return search.Find(v.DB(), limit, offset)
	}
	slugs, err := search.SlugsInOrder(v.DB())
	if err != nil {
		return nil, err
	}
	figures, err := s.figureOfEach(v, scope, list, slugs)
	if err != nil {
		return nil, err
	}
	sorted := make([]ranked, len(slugs))
	for i, slug := range slugs {
		sorted[i] = ranked{slug, i, figures(slug)}
	}
	slices.SortFunc(sorted, func(a, b ranked) int { return cmp.Or(a.compare(b, search.Ascending), a.place-b.place) })
	slugs = nil
	for _, r := range sorted[min(offset, len(sorted)):min(offset+limit, len(sorted))] {
		slugs = append(slugs, r.slug)
	}
	bySlug, err := links.WithSlugs(v.DB(), v.Account.ID, slugs)
	var page []links.Link
	for _, slug := range slugs {
		if link, found := bySlug[slug]; found {
			page = append(page, link)
		}
	}
	return page, err
}

func (s *Service) figureOfEach(v *ui.Visit, scope reports.Scope, list *linkList, slugs []string) (func(string) reports.Value, error) {
	by := v.Query("sort")
	if by == referralsColumn {
		referrals, err := s.reports.Referrals(v.DB(), v.Account.ID, scope, slugs)
		return func(slug string) reports.Value { return reports.Value{Known: true, Count: referrals[slug].Accepted} }, err
	}
	answer, err := s.reports.Links(v.Context(), v.Account, scope, nil)
	list.Figures = answer
	return func(slug string) reports.Value { return answer.Row(slug).Of(by) }, err
}

type ranked struct {
	slug  string
	place int
	value reports.Value
}

func (r ranked) compare(other ranked, ascending bool) int {
	switch {
	case r.value.Known != other.value.Known:
		return map[bool]int{true: -1, false: 1}[r.value.Known]
	case ascending:
		return cmp.Compare(r.value.Number(), other.value.Number())
	}
	return cmp.Compare(other.value.Number(), r.value.Number())
}
