package taps

import (
	"context"
	"errors"
	"net/http"
	"time"

	"tapline/node/decisions/branchlink"
	"tapline/node/decisions/routing"
	"tapline/node/decisions/spelling"
	"tapline/node/frame/visitor"
	"tapline/node/frame/web"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

// How long an account's first long link waits for the primary.
const longLinkWait = 2 * time.Second

// serveFirebaseLink answers a Firebase long link. One that may not lead to its destination creates nothing.
func (s *Surface) serveFirebaseLink(
	w http.ResponseWriter, r *web.Request, at routing.Address, query routing.Query,
) error {
	at.Slug = routing.LongLinkSlug
	tap := routing.ReadTap(r.Method, r.Header, query, visitor.Agent)
	return s.serveLongLink(w, r, at, func(shared *routing.Link) (*routing.Link, routing.Query) { return shared.Long(tap) })
}

func (s *Surface) serveBranchLink(w http.ResponseWriter, r *web.Request, at routing.Address, query routing.Query) error {
	return s.serveLongLink(w, r, at, func(shared *routing.Link) (*routing.Link, routing.Query) {
		return branchlink.Open(shared, query), query
	})
}

// serveLongLink takes what applies a long link to the shared one, and returns nil to refuse it.
func (s *Surface) serveLongLink(
	w http.ResponseWriter, r *web.Request, at routing.Address, apply func(*routing.Link) (*routing.Link, routing.Query),
) error {
	shared, err := s.SharedLink(r.Context(), at.Username, at.Slug, false)
	if err == nil && shared.Seq == 0 {
		if allowed, _ := apply(shared); allowed != nil {
			shared, err = s.createShared(r.Context(), shared)
		}
	}
	if errors.Is(err, storage.ErrNotFound) {
		return writeNotFound(w, r.Header.Get("Accept-Language"))
	} else if err != nil {
		return err
	}
	link, query := apply(shared)
	if link == nil {
		return writeNotFound(w, r.Header.Get("Accept-Language"))
	}
	if link.Seq == 0 { // there is no link to count it under
		spelling.NoTrack.Write(r.Header.Set, "1")
	}
	return s.answer(w, r, link, at, query)
}

// SharedLink returns the link under a slug of long links. A click belongs to a link, so an account's
// long links share one, which the first of them creates. Until then it has no Seq, and is not stored.
func (s *Surface) SharedLink(ctx context.Context, username, slug string, mayCreate bool) (*routing.Link, error) {
	shared, err := s.find(ctx, routing.Address{Username: username, Slug: slug})
	if !errors.Is(err, storage.ErrNotFound) || errors.Is(err, errNoAccount) {
		return shared, err
	}
	q := s.replica.DB.Reader(storage.Taps.For(ctx, 0))
	account, err := accounts.ByUsername(q, username)
	if err != nil {
		return nil, err
	}
	if deleted, err := storage.Optional(links.BySlug(q, account.ID, slug)); err != nil {
		return nil, err
	} else if deleted != nil && deleted.DeletedAt != 0 {
		return nil, storage.ErrNotFound
	}
	app, err := links.AppByIDOrOldest(q, account.ID, "")
	if err != nil {
		return nil, err
	}
	blank := links.Link{AccountID: account.ID, Slug: slug, Kind: links.Permanent}
	unsaved := routing.Prepare(account, blank, app, s.hosts.LinkURL(account, slug))
	if !mayCreate {
		return unsaved, nil
	}
	return s.createShared(ctx, unsaved)
}

// createShared returns the unsaved link itself if there is no primary.
func (s *Surface) createShared(ctx context.Context, unsaved *routing.Link) (*routing.Link, error) {
	brief, cancel := context.WithTimeout(ctx, longLinkWait)
	defer cancel()
	if s.addLongLink(brief, unsaved.AccountID, unsaved.Slug) == nil {
		return s.findLocally(ctx, linkName{unsaved.Account.Username, unsaved.Slug})
	}
	return unsaved, nil
}
