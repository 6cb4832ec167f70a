package tap

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/apps"
	"tapline/storage/links"
)

// When this many links are cached, the cache starts again.
const maxCachedLinks = 20_000

type address struct{ username, slug string }

// target is everything that a tap on one link needs. It is never changed.
type target struct {
	account accounts.Account
	link    links.Link
	app     *apps.App
}

// cache holds targets for as long as the database's generation stays the same.
type cache struct{ current atomic.Pointer[generation] }

type generation struct {
	number  uint64
	size    atomic.Int64
	targets sync.Map // address to *target
}

func (c *cache) at(number uint64) *generation {
	g := c.current.Load()
	if g == nil || g.number != number || g.size.Load() > maxCachedLinks {
		g = &generation{number: number}
		c.current.Store(g)
	}
	return g
}

// find asks the primary only about a link that is unknown here.
func (s *Surface) find(ctx context.Context, at address) (*target, error) {
	found, err := s.findLocally(ctx, at)
	if errors.Is(err, storage.ErrNotFound) && s.Cluster.TryCatchUp(ctx) == nil {
		return s.findLocally(ctx, at)
	}
	return found, err
}

func (s *Surface) findLocally(ctx context.Context, at address) (*target, error) {
	// The generation is read before the rows, so that they are never older than it.
	cached := s.cache.at(s.DB.Generation())
	if found, ok := cached.targets.Load(at); ok {
		return found.(*target), nil
	}
	var found target
	err := s.DB.View(ctx, func(q storage.Querier) (err error) {
		if found.account, err = accounts.ByUsername(q, at.username); err != nil {
			return err
		}
		if found.link, err = links.BySlug(q, found.account.ID, at.slug); err != nil {
			return err
		}
		if found.link.DeletedAt != 0 {
			return storage.ErrNotFound
		}
		found.app, err = apps.ByIDOrOldest(q, found.account.ID, found.link.AppID)
		return err
	})
	if err != nil {
		return nil, err
	}
	cached.targets.Store(at, &found)
	cached.size.Add(1)
	return &found, nil
}
