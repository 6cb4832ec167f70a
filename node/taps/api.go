package taps

import (
	"cmp"
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

// qrRoute is the API's way to a link's QR code.
func (s *Surface) qrRoute() api.Route {
	return api.Route{
		Method: http.MethodGet, Path: "links/:slug/qr", Access: api.LinksRead, Summary: "Draw a link's QR code",
		Query: []api.Parameter{
			{Name: "format", Description: "png (the default) or svg"},
			{Name: "size", Description: "The width in pixels, from 64 to 2048; 512 by default"},
		},
		Produces: []string{"image/png", "image/svg+xml"}, Handle: s.drawLink,
	}
}

func (s *Surface) drawLink(call *api.Call) (any, error) {
	link, err := core.Confirmed(call.Context(), s.replica, func(q storage.Querier) (links.Link, error) {
		link, err := links.BySlug(q, call.Account.ID, call.Param("slug"))
		if link.DeletedAt != 0 {
			err = storage.ErrNotFound
		}
		return link, err
	})
	if err != nil {
		return nil, refusal.IfMissing(err, "Link not found")
	}
	query := call.URL.Query()
	url := s.hosts.LinkURL(call.Account, link.Slug)
	return nil, WriteQR(call.Context(), call.Writer, url, cmp.Or(query.Get("format"), "png"), query.Get("size"))
}
