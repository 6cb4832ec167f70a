package links

import (
	"net/url"
	"slices"

	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/ui"
	"tapline/storage/links"
)

// listKeys are what the list's query can say, but for its page.
var listKeys = []string{"kind", "state", "q", "tag", "campaign", "app_id", "template_id", "sort", "order", "range", "start", "end", "tz"}

var (
	listedHoldings = map[string]links.Holding{
		"": links.OwnLinks, "temporary": links.TemporaryLinks, "referral": links.ReferralLinks, "shared": links.SharedLinks,
	}
	listedStandings = map[string]links.Standing{
		"": links.OnlyActive, "archived": links.OnlyArchived, "deleted": links.OnlyDeleted,
	}

	errNoneSelected = refusal.Invalid("Tick at least one link.")
)

// listSearch returns what the list shows for a visit's query.
func (s *Service) listSearch(v *ui.Visit) (links.Search, error) {
	query := v.URL.Query()
	search, err := s.searchFor(v.DB(), v.Account, filterOf(query))
	if err != nil {
		return search, err
	}
	shelf := links.Shelf{Holds: listedHoldings[v.Query("kind")], State: listedStandings[v.Query("state")]}
	switch {
	case search.Slug != "": // whoever pastes a link does not know where it is kept
		shelf = links.Shelf{Holds: links.AllLinks, State: links.AnyStanding}
	case shelf.Holds == "":
		return search, refusal.InvalidField("kind", "must be temporary, referral or shared")
	case shelf.State == "":
		return search, refusal.InvalidField("state", "must be archived or deleted")
	}
	search.Shelves = []links.Shelf{shelf}
	search.Order, err = listOrderOf(query)
	return search, err
}

// listQuery is the part of a visit's query that says which list it is about.
func listQuery(v *ui.Visit) url.Values {
	kept := url.Values{}
	for name, values := range v.URL.Query() {
		if slices.Contains(listKeys, name) && !slices.Equal(values, []string{""}) {
			kept[name] = values
		}
	}
	return kept
}

func listPath(v *ui.Visit) string { return withQuery(v.Path("links"), listQuery(v)) }

// withQuery leaves out an empty query.
func withQuery(path string, query url.Values) string {
	if len(query) == 0 {
		return path
	}
	return path + "?" + query.Encode()
}

// ticked returns the rows that a visit's form or query has ticked, and whether it asks for all of the list instead.
func ticked(v *ui.Visit) (slugs []string, all bool) {
	slugs = fields.Distinct(slices.Concat(v.PostForm["slug"], v.URL.Query()["slug"]))
	return slugs, v.PostForm.Get("all") == "true" || v.Query("all") == "true"
}

// selectedSlugs returns the ticked links, or all that the list's query finds.
func (s *Service) selectedSlugs(v *ui.Visit) ([]string, error) {
	slugs, all := ticked(v)
	if !all && len(slugs) == 0 {
		return nil, errNoneSelected
	} else if !all {
		return slugs, nil
	}
	search, err := s.listSearch(v)
	if err != nil {
		return nil, err
	}
	return search.Slugs(v.DB())
}
