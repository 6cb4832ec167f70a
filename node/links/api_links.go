package links

import (
	"net/http"

	"tapline/node/decisions/spelling"
	"tapline/node/frame/api"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/storage/links"
)

// Link is a permanent link as the API shows it.
type Link links.Shown

// LinkChange is the body that changes a link.
type LinkChange struct {
	links.Settings
	Switches
}

// LinkInput is the body that may create a link.
type LinkInput struct {
	LinkIdentity
	LinkChange
}

// NewLink is the body that creates a link.
type NewLink LinkInput

// BulkInput creates many links.
type BulkInput struct {
	Links []NewLink `json:"links" openapi:"required"`
}

// BulkResult accounts for each link of a BulkInput.
type BulkResult struct {
	Created []Link      `json:"created"`
	Errors  []BulkError `json:"errors"`
}

func (s *Service) linkRoutes() []api.Route {
	foundOrMade := []int{http.StatusOK, http.StatusCreated}
	permanent := lifecycle[Link]{
		replica: s.replica, kind: links.Permanent, path: "links",
		noun: "link", reading: api.LinksRead, writing: api.LinksWrite,
		creation: NewLink{}, change: LinkChange{}, show: s.showLink,
		create: s.commands.CreateLink, update: s.commands.UpdateLink,
		remove: s.commands.DeleteLink, restore: s.commands.RestoreLink, purge: s.commands.PurgeLink,
	}
	return append(permanent.routes(), api.Route{
		Method: http.MethodPost, Path: "links/bulk", Access: api.LinksWrite, Idempotent: true,
		Summary: "Create up to 100 links, which succeed or fail alone",
		Request: BulkInput{}, Response: BulkResult{}, Handle: s.createLinks,
	}, api.Route{
		Method: http.MethodPut, Path: "links/upsert", Access: api.LinksWrite,
		Summary: "Change the link with an external id or slug, or create it",
		Request: LinkInput{}, Response: Link{}, Statuses: foundOrMade,
		Handle: ensure(s.commands.UpsertLink, s.showLink),
	}, api.Route{
		Method: http.MethodPost, Path: "referral-links", Access: api.SDK,
		Summary: "Get a customer's referral link, creating it the first time",
		Request: Referrer{}, Response: Link{}, Statuses: foundOrMade,
		Handle: ensure(s.commands.EnsureReferralLink, s.showWhole),
	})
}

func ensure(
	command core.Command[change.Change, Ensured], show func(*api.Call, links.Link) Link,
) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		ensured, err := command(call.Context(), call.Change(""))
		if ensured.Created {
			call.Status = http.StatusCreated
		}
		return show(call, ensured.Link), err
	}
}

func (s *Service) createLinks(call *api.Call) (any, error) {
	bulk, err := s.commands.CreateLinks(call.Context(), call.Change(""))
	return BulkResult{s.showLinks(call, bulk.Created), bulk.Errors}, err
}

func (s *Service) showLinks(call *api.Call, stored []links.Link) []Link {
	return api.ShowAll(stored, func(link links.Link) Link { return s.showLink(call, link) })
}

// showLink keeps a referral link's customer from a key that anyone can have.
func (s *Service) showLink(call *api.Call, l links.Link) Link {
	if call.Key.IsPublic() {
		l.ReferrerCustomerID = ""
	}
	return s.showWhole(call, l)
}

// showWhole is for a caller who has named the link's customer.
func (s *Service) showWhole(call *api.Call, l links.Link) Link {
	// The import makes tags of AdTo's names and groups, which the keys in its apps were never shown.
	if call.Key.IsPublic() && spelling.IsAdToKey(call.Key.Prefix) {
		l.Tags = nil
	}
	return Link(l.Show(s.hosts.LinkURL(call.Account, l.Slug)))
}
