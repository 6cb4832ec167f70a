package api

import (
	"context"
	"sync"
	"time"

	"tapline/node/core"
	"tapline/node/records"
	"tapline/storage"
	"tapline/storage/accounts"
)

const keyUses = records.Kind[accounts.KeyUse](records.KeyUse)

// keyring finds keys and notes their use. It remembers only keys that exist,
// so a stranger cannot make it grow.
type keyring struct {
	core  *core.Core
	known sync.Map // a key's hash to its holder
	noted sync.Map // a key's id to the storage.Time of the last use sent from here
}

// holder is a key with its account, as they were read.
type holder struct {
	key        accounts.Key
	account    accounts.Account
	generation uint64
	until      storage.Time
}

// find returns storage.ErrNotFound only for a key that the primary lacks too.
func (k *keyring) find(ctx context.Context, secret string, now storage.Time) (holder, error) {
	hash, generation := accounts.HashKey(secret), k.core.DB.Generation()
	if cached, ok := k.known.Load(string(hash)); ok {
		if h := cached.(holder); h.generation == generation && now < h.until {
			return h, nil
		}
		k.known.Delete(string(hash))
	}
	lifetime := time.Duration(k.core.Settings.API.SDKAuthCacheSeconds) * time.Second
	h, err := core.Confirmed(ctx, k.core, func(q storage.Querier) (h holder, err error) {
		if h.key, err = accounts.KeyByHash(q, hash); err == nil {
			h.account, err = accounts.ByID(q, h.key.AccountID)
		}
		return h, err
	})
	if err == nil && lifetime > 0 {
		h.generation, h.until = generation, now.Add(lifetime)
		k.known.Store(string(hash), h)
	}
	return h, err
}

// noteUse sends a key's use to the primary, at most once an hour.
func (k *keyring) noteUse(key accounts.Key, now storage.Time) {
	last := key.UsedAt
	if noted, ok := k.noted.Load(key.ID); ok {
		last = max(last, noted.(storage.Time))
	}
	if now.Sub(last) >= time.Hour {
		k.noted.Store(key.ID, now)
		// A full outbox is no reason to refuse the call.
		_ = keyUses.Append(k.core.Outbox, &accounts.KeyUse{KeyID: key.ID, AccountID: key.AccountID, At: now})
	}
}
