package links

import (
	"net/http"
	"strings"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// Resolution is what anyone may know of a live link.
type Resolution struct {
	ID                  string       `json:"id"`
	Slug                string       `json:"slug"`
	URL                 string       `json:"url"`
	Type                links.Kind   `json:"type"`
	Target              storage.Text `json:"target"`
	CreatedAt           storage.Time `json:"created_at" openapi:"required"`
	ClickCount          *int64       `json:"click_count"`
	ExpiresAt           storage.Time `json:"expires_at"`
	TTLSeconds          *int64       `json:"ttl_seconds"`
	Metadata            storage.JSON `json:"metadata" openapi:"object"`
	IOSDeepLinkPath     storage.Text `json:"ios_deep_link_path"`
	AndroidDeepLinkPath storage.Text `json:"android_deep_link_path"`
}

func (s *Service) resolveRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "resolve/:username/:slug", Access: api.Public,
		Summary:  "Look a link up, without counting a click",
		Response: Resolution{}, Handle: s.resolve,
	}}
}

func (s *Service) resolve(call *api.Call) (any, error) {
	var account accounts.Account
	find := func(q storage.Querier, slug string) (link links.Link, err error) {
		if account, err = accounts.ByUsername(q, strings.ToLower(call.Param("username"))); err != nil {
			return link, err
		}
		// A typed link opens an installed app without passing through a tap.
		if link, err = links.ByTypedSlug(q, account.ID, slug); err != nil {
			return link, err
		}
		return links.WithTemplate(q, link)
	}
	link, err := core.LiveLink(call.Context(), s.replica, call.Param("slug"), find)
	if err != nil {
		return nil, err
	}
	resolution := Resolution{
		ID: link.ID, Slug: link.Slug, URL: s.hosts.LinkURL(account, link.Slug), Type: link.Kind, Target: link.Target,
		CreatedAt: link.CreatedAt, ExpiresAt: link.ExpiresAt, Metadata: link.Metadata,
		IOSDeepLinkPath: link.IOSDeepLinkPath, AndroidDeepLinkPath: link.AndroidDeepLinkPath,
	}
	if link.Kind == links.Temporary {
		resolution.TTLSeconds = new(ttlSeconds(link))
	} else {
		resolution.ClickCount = &link.ClickCount
	}
	return resolution, nil
}
