// Package tap answers taps on links, from this node's own replica.
package tap

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"tapline/node/core"
	"tapline/node/fields"
	"tapline/node/ingest"
	"tapline/node/refusal"
	"tapline/node/web"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

// Surface is the link host.
type Surface struct {
	*core.Core
	cache cache
}

// New returns the surface of a node.
func New(c *core.Core) *Surface { return &Surface{Core: c} }

// Mount adds the routes.
func (s *Surface) Mount(router *web.Router) {
	router.Handle(http.MethodGet, "/r/:username/:slug", func(w http.ResponseWriter, r *web.Request) error {
		return s.answer(w, r, address{strings.ToLower(r.Param("username")), r.Param("slug")})
	})
}

func (s *Surface) answer(w http.ResponseWriter, r *web.Request, at address) error {
	r.Quiet = true
	if !s.DB.HasSchema() {
		return fmt.Errorf("%w: this node has no copy of the database yet", storage.ErrUnavailable)
	}
	found, err := s.find(r.Context(), at)
	now := s.Now()
	if errors.Is(err, storage.ErrNotFound) || err == nil && found.link.StateAt(now) != links.Live {
		return refusal.NotFound("Link not found")
	} else if err != nil {
		return err
	}
	tap := clicks.Tap{
		ID: s.ClickIDs.New(found.account.ID, now), AccountID: found.account.ID, ClickedAt: now,
		LinkSeq: found.link.Seq, LinkSlug: found.link.Slug, LinkKind: found.link.Kind, Source: clicks.Web,
		UserAgent: storage.Text(fields.Cut(r.UserAgent(), 512)), Network: s.Visitors.Network(r.Request),
	}
	if ingest.Taps.Append(s.Outbox, &tap) != nil {
		s.DroppedTaps.Add(1)
	}
	location := string(cmp.Or(found.link.FallbackURL, found.link.Target))
	if found.app != nil && found.app.AndroidStoreURL != "" && strings.Contains(r.UserAgent(), "Android") {
		location = string(found.app.AndroidStoreURL) + "&referrer=" + url.QueryEscape("dtg_click="+tap.ID+"&dtg_l="+at.username+"/"+at.slug)
	}
	w.Header()["Location"], w.Header()["Cache-Control"] = []string{location}, []string{"no-store"}
	w.WriteHeader(http.StatusFound)
	return nil
}
