package taps

import (
	"cmp"
	"context"
	"net/http"
	"strconv"

	"golang.org/x/sync/semaphore"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/storage"
	"tapline/storage/links"
)

// In pixels.
const (
	minQRSize     = 64
	defaultQRSize = "512"
	maxQRSize     = 2048
)

// A picture takes 5 MB and a core while it is drawn, and anyone can ask for one.
var drawing = semaphore.NewWeighted(1)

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
	return nil, writeQR(call.Context(), call.Writer, s.hosts.LinkURL(call.Account, link.Slug), cmp.Or(query.Get("format"), "png"), query.Get("size"))
}

func writeQR(ctx context.Context, w http.ResponseWriter, url, format, width string) error {
	size, err := strconv.Atoi(cmp.Or(width, defaultQRSize))
	if err != nil || size < minQRSize || size > maxQRSize {
		return refusal.InvalidField("size", "must be a whole number from %d to %d", minQRSize, maxQRSize)
	}
	code, err := NewQRCode(url)
	if err != nil {
		return err
	}
	switch format {
	case "svg":
		web.Write(w, http.StatusOK, "image/svg+xml", code.SVG(size))
		return nil
	case "png":
		if err := drawing.Acquire(ctx, 1); err != nil {
			return err
		}
		picture, err := code.PNG(size)
		drawing.Release(1)
		if err == nil {
			web.Write(w, http.StatusOK, "image/png", picture)
		}
		return err
	}
	return refusal.InvalidField("format", "must be png or svg")
}
