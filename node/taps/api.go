package taps

import (
	"net/http"

	"tapline/node/decisions/routing"
	"tapline/node/frame/api"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/core"
	"tapline/node/frame/qrcode"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

// StyleParameters describe qrcode.Keys.
var StyleParameters = []api.Parameter{
	{
		Name: "format", Takes: openapi.Choice(qrcode.Formats...),
		Description: "The kind of file. The default is png.",
	},
	{
		Name: "size", Takes: openapi.Number(qrcode.MinSize, qrcode.MaxSize, qrcode.Plain.Size),
		Description: "The width in pixels.",
	},
	{Name: "color", Description: "The code's colour, in hex with or without #; black by default"},
	{Name: "background", Description: "The background's colour, which must be much lighter; white by default"},
	{
		Name: "logo", Takes: openapi.Flag(),
		Description: "true puts the uploaded logo of the link's app, or else of the account, in the middle",
	},
}

// qrRoute is the API's way to a link's QR code.
func (s *Surface) qrRoute() api.Route {
	return api.Route{
		Method: http.MethodGet, Path: "links/:slug/qr", Access: api.LinksRead,
		Summary: "Draw a link's QR code. Other parameters, such as utm_source, go into the code",
		Query:   StyleParameters, Produces: []string{"image/png", "image/svg+xml"}, Handle: s.drawLink,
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
	query := routing.ReadQuery(call.URL.RawQuery)
	style, err := qrcode.Plain.Read(query.Get)
	if err != nil {
		return nil, err
	}
	picture, err := s.Code(call.Context(), call.Account, &link, style, query)
	if err != nil {
		return nil, err
	}
	return nil, picture.Serve(call.Context(), call.Writer)
}
