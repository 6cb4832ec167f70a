package taps

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tapline/node/decisions/routing"
	"tapline/node/frame/memo"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/links"
)

const (
	cacheBytes = 48 << 20
	// A migration can change where a link leads, so taps wait for one, but only this long after the start.
	upgradeHold = 3 * time.Second
)

var errNoAccount = fmt.Errorf("account %w", storage.ErrNotFound)

type linkName struct{ username, slug string }

// generation holds links for as long as the database's generation stays the same.
type generation struct {
	number uint64
	links  *memo.Cache[linkName, *routing.Link]
}

// find asks the primary only about a slug that is unknown here. That includes one
// in the wrong case, which may be the exact slug of a newer link.
func (s *Surface) find(ctx context.Context, at routing.Address) (*routing.Link, error) {
	name := linkName{at.Username, at.Slug}
	link, err := s.findLocally(ctx, name)
	unsure := errors.Is(err, storage.ErrNotFound) || err == nil && link.Slug != name.slug
	if unsure && s.replica.Cluster.TryCatchUp(ctx) == nil {
		return s.findLocally(ctx, name)
	}
	return link, err
}

func (s *Surface) findLocally(ctx context.Context, name linkName) (*routing.Link, error) {
	// The generation is read before the rows, so that they are never older than it.
	number, cached := s.replica.DB.Generation(), s.cache.Load()
	if cached == nil || cached.number != number {
		cached = &generation{number, memo.New[linkName, *routing.Link](cacheBytes)}
		s.cache.Store(cached)
	}
	if link, ok := cached.links.Get(name); ok {
		return link, nil
	}
	if !s.replica.Cluster.Migrated() {
		upgrade, cancel := context.WithDeadline(ctx, s.started.Add(upgradeHold))
		defer cancel()
		s.replica.AwaitSchema(upgrade)
	}
	link, err := s.Load(ctx, name.username, name.slug)
	// A new link moves no generation, and can change what a near miss means.
	if err == nil && link.Slug == name.slug {
		cached.links.Put(linkName{link.Account.Username, link.Slug}, link)
	}
	return link, err
}

// Load reads a link from this replica, ready for routing. A deleted link is a
// storage.ErrNotFound.
func (s *Surface) Load(ctx context.Context, username, typedSlug string) (prepared *routing.Link, err error) {
	s.hosts.Custom() // any reload happens now, and needs no second connection inside the view
	err = s.replica.DB.View(storage.Taps.For(ctx, 0), func(q storage.Querier) error {
		account, err := accounts.ByUsername(q, username)
		if errors.Is(err, storage.ErrNotFound) {
			return errNoAccount
		} else if err != nil {
			return err
		}
		link, err := links.ByTypedSlug(q, account.ID, typedSlug)
		if err != nil {
			return err
		} else if link.DeletedAt != 0 {
			return storage.ErrNotFound
		}
		if link, err = links.WithTemplate(q, link); err != nil {
			return err
		}
		app, err := links.AppByIDOrOldest(q, account.ID, link.AppID)
		prepared = routing.Prepare(account, link, app, s.hosts.LinkURL(account, link.Slug))
		return err
	})
	return prepared, err
}
