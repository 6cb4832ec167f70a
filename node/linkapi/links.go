package linkapi

import (
	"net/http"

	"tapline/node/api"
	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/manage"
	"tapline/node/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// Link is a permanent link as the API shows it.
type Link struct {
	ID                 string       `json:"id"`
	Slug               string       `json:"slug"`
	URL                string       `json:"url"`
	AppID              storage.Text `json:"app_id"`
	ClickCount         int64        `json:"click_count"`
	ReferrerCustomerID storage.Text `json:"referrer_customer_id"`
	links.Settings
	CreatedAt  storage.Time `json:"created_at"`
	UpdatedAt  storage.Time `json:"updated_at"`
	DisabledAt storage.Time `json:"disabled_at"`
	ArchivedAt storage.Time `json:"archived_at"`
	DeletedAt  storage.Time `json:"deleted_at"`
}

// LinkInput creates or changes a link.
type LinkInput struct {
	manage.LinkIdentity
	links.Settings
	manage.Switches
}

func (h handlers) linkRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodPost, Path: "links", Access: api.LinksWrite, Summary: "Create a link",
		Request: LinkInput{}, Response: Link{}, Statuses: []int{http.StatusCreated}, Handle: h.changeLink(h.manage.CreateLink),
	}, {
		Method: http.MethodGet, Path: "links", Access: api.LinksRead, Summary: "List links, newest first",
		Query:    append([]api.Parameter{{Name: "include_deleted", Description: "true lists deleted links too."}}, api.PageParameters...),
		Response: api.Page[Link]{}, Handle: h.listLinks,
	}, {
		Method: http.MethodGet, Path: "links/:slug", Access: api.LinksRead, Summary: "Read a link", Response: Link{}, Handle: h.readLink,
	}, {
		Method: http.MethodPut, Path: "links/:slug", Access: api.LinksWrite, Summary: "Change a link",
		Request: LinkInput{}, Response: Link{}, Handle: h.changeLink(h.manage.UpdateLink),
	}, {
		Method: http.MethodDelete, Path: "links/:slug", Access: api.LinksWrite, Summary: "Delete a link", Response: Success{},
		Handle: func(call *api.Call) (any, error) {
			_, err := h.manage.DeleteLink(call.Context(), change(call, "slug"))
			return Success{true}, err
		},
	}, {
		Method: http.MethodPost, Path: "links/:slug/restore", Access: api.LinksWrite, Summary: "Restore a deleted link",
		Response: Link{}, Handle: h.changeLink(h.manage.RestoreLink),
	}}
}

func (h handlers) changeLink(command decide.Command[manage.Change, links.Link]) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		link, err := command(call.Context(), change(call, "slug"))
		return h.showLink(call.Account, link), err
	}
}

func (h handlers) readLink(call *api.Call) (any, error) {
	link, err := core.Confirmed(call.Context(), h.Core, func(q storage.Querier) (links.Link, error) {
		return manage.FindLink(q, call.Account.ID, call.Param("slug"), false)
	})
	return h.showLink(call.Account, link), refusal.IfMissing(err, "Link not found")
}

func (h handlers) listLinks(call *api.Call) (any, error) {
	limit, after, err := call.Paging(50, 200)
	if err != nil {
		return nil, err
	}
	deleted := call.URL.Query().Get("include_deleted")
	stored, err := links.List(h.DB.Reader(call.Context()), links.Page{
		AccountID: call.Account.ID, IncludeDeleted: deleted == "true" || deleted == "1", Limit: limit + 1, BeforeTime: after.Time, BeforeID: after.ID,
	})
	page := api.Page[Link]{Data: []Link{}}
	if len(stored) > limit {
		stored = stored[:limit]
		page.NextCursor = api.Cursor{Time: stored[limit-1].CreatedAt, ID: stored[limit-1].ID}.Encode()
	}
	for _, link := range stored {
		page.Data = append(page.Data, h.showLink(call.Account, link))
	}
	return page, err
}

func (h handlers) showLink(account accounts.Account, l links.Link) Link {
	return Link{
		ID: l.ID, Slug: l.Slug, URL: h.Hosts.LinkURL(account, l.Slug), AppID: l.AppID, ClickCount: l.ClickCount,
		ReferrerCustomerID: l.ReferrerCustomerID, Settings: l.Settings,
		CreatedAt: l.CreatedAt, UpdatedAt: l.UpdatedAt, DisabledAt: l.DisabledAt, ArchivedAt: l.ArchivedAt, DeletedAt: l.DeletedAt,
	}
}
