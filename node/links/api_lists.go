package links

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"

	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

var (
	filterParameters = []api.Parameter{
		{
			Name: "tag", Takes: openapi.List(openapi.Text()),
			Description: "Only links with all of these tags, in any case. Repeat it, or put commas between.",
		},
		{Name: "campaign", Description: "Only links with this campaign, or else this utm_campaign. A template's counts."},
		{Name: "app_id", Description: "Only this app's links. The default app has those that name none."},
		{Name: "template_id", Description: "Only links with this template."},
		{Name: "q", Description: "Part of a slug, destination, campaign, label, title, tag or external id, or a link's URL."},
	}
	orderParameters = []api.Parameter{
		{
			Name: "sort", Takes: openapi.Choice(links.ByCreated, links.ByUpdated, links.ByClicks, links.BySlugs),
			Description: "What the list is in the order of. The default is created.",
		},
		{
			Name: "order", Takes: openapi.Choice("asc", "desc"),
			Description: "The default is asc for slug, and else desc.",
		},
	}

	pageSize = fields.Limit{Usual: 50, Most: 200}
)

func (s *Service) listRoutes() []api.Route {
	query := func(deleted string) []api.Parameter {
		includeDeleted := []api.Parameter{{Name: "include_deleted", Description: deleted, Takes: openapi.Flag()}}
		return slices.Concat(includeDeleted, filterParameters, orderParameters, api.PageParameters(pageSize))
	}
	return []api.Route{{
		Method: http.MethodGet, Path: "links", Access: api.LinksList,
		Summary:  "List links. An SDK key gets no referral or temporary links, and can neither filter nor sort",
		Query:    query("true or 1 lists deleted links too, temporary ones among them."),
		Response: api.Page[Link]{}, Handle: listing(s, permanentShelves, s.showLink),
	}, {
		// A temporary link is often one person's, and its slug is all that guards it.
		Method: http.MethodGet, Path: "temp-links", Access: api.ServerKey, Summary: "List temporary links",
		Query:    query("true or 1 lists deleted ones too."),
		Response: api.Page[TempLink]{}, Handle: listing(s, temporaryShelves, s.showTempLink),
	}}
}

func listedStanding(call *api.Call) links.Standing {
	if isOn(call, "include_deleted") {
		return links.AnyStanding
	}
	return links.NotDeleted
}

// permanentShelves never hold a live temporary link, which no route under links/ would find.
func permanentShelves(call *api.Call) []links.Shelf {
	if call.Key.IsPublic() {
		return []links.Shelf{{Holds: links.OwnLinks, State: listedStanding(call)}}
	}
	shelves := []links.Shelf{{Holds: links.PermanentLinks, State: listedStanding(call)}}
	if isOn(call, "include_deleted") {
		shelves = append(shelves, links.Shelf{Holds: links.TemporaryLinks, State: links.OnlyDeleted})
	}
	return shelves
}

func temporaryShelves(call *api.Call) []links.Shelf {
	return []links.Shelf{{Holds: links.TemporaryLinks, State: listedStanding(call)}}
}

func listing[Shown any](
	s *Service, shelves func(*api.Call) []links.Shelf, show func(*api.Call, links.Link) Shown,
) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		search, err := s.askedSearch(call)
		if err != nil {
			return nil, err
		}
		search.Shelves = shelves(call)
		var limit int
		if limit, search.After, err = readPaging(call, search.Order); err != nil {
			return nil, err
		}
		portion := &storage.Portion{Of: call.Holding(s.replica.DB.Reader(call.Context()))}
		stored, err := search.Find(portion, limit+1, 0)
		var page api.Page[Shown]
		if limit = portion.Limit(limit, len(stored)); len(stored) > limit {
			stored = stored[:limit]
			page.NextCursor = cursorAt(search.Order, stored[limit-1])
		}
		page.Data = api.ShowAll(stored, func(link links.Link) Shown { return show(call, link) })
		return page, err
	}
}

// askedSearch reads a call's filter and order. The caller names the search's shelves.
func (s *Service) askedSearch(call *api.Call) (links.Search, error) {
	query := call.URL.Query()
	filter := filterOf(query)
	order, err := orderOf(query)
	if err != nil {
		return links.Search{}, err
	}
	// Either can read every link of the account for one page, and an SDK key is public.
	if filter != (Filter{}) || order != links.NewestFirst {
		if err := call.Require(api.ServerKey); err != nil {
			return links.Search{}, err
		}
	}
	search, err := s.searchFor(s.replica.DB.Reader(call.Context()), call.Account, filter)
	search.Order = order
	return search, err
}

// sortedCursor is for any order but the default, which has the cursor of every other list.
type sortedCursor struct {
	links.Order
	links.Position
}

func cursorAt(order links.Order, last links.Link) storage.Text {
	if order == links.NewestFirst {
		return api.Cursor{Time: last.CreatedAt, ID: last.ID}.Encode()
	}
	text, _ := json.Marshal(sortedCursor{order, order.PositionOf(last)}) // plain values always encode
	return storage.Text(base64.RawURLEncoding.EncodeToString(text))
}

func readPaging(call *api.Call, order links.Order) (limit int, after links.Position, err error) {
	if order == links.NewestFirst {
		limit, last, err := call.Paging(pageSize)
		return limit, links.Position{Number: int64(last.Time), Name: last.ID}, err
	}
	query := call.URL.Query()
	limit, err = pageSize.Parse(query.Get("limit"))
	if err != nil || query.Get("cursor") == "" {
		return limit, after, err
	}
	var cursor sortedCursor
	text, err := base64.RawURLEncoding.DecodeString(query.Get("cursor"))
	if err != nil || json.Unmarshal(text, &cursor) != nil || cursor.Order != order || cursor.Name == "" {
		return 0, after, refusal.InvalidField("cursor", "must be the next_cursor of an earlier page with the same sort and order")
	}
	return limit, cursor.Position, nil
}
