package api

import (
	"context"
	"time"

	"tapline/node/core"
	"tapline/node/memo"
	"tapline/node/records"
	"tapline/storage"
	"tapline/storage/accounts"
)

const keyUses = records.Kind[accounts.KeyUse](records.KeyUse)

// keyring finds keys and notes their use. It remembers only keys that exist,
// so a stranger cannot push them out.
type keyring struct {
	core  *core.Core
	known *memo.Cache[string, *holder]      // by a key's hash
	noted *memo.Cache[string, storage.Time] // by a key's id: the last use sent from here
}

func newKeyring(c *core.Core) keyring {
	return keyring{c, memo.New[string, *holder](8 << 20), memo.New[string, storage.Time](2 << 20)}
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
	if h, ok := k.known.Get(string(hash)); ok && h.generation == generation && now < h.until {
		return *h, nil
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
		k.known.Put(string(hash), &h)
	}
	return h, err
}

// noteUse sends a key's use to the primary, at most once an hour.
func (k *keyring) noteUse(key accounts.Key, now storage.Time) {
	noted, _ := k.noted.Get(key.ID)
	if now.Sub(max(key.UsedAt, noted)) >= time.Hour {
		k.noted.Put(key.ID, now)
		// A full outbox is no reason to refuse the call.
		_ = keyUses.Append(k.core.Outbox, &accounts.KeyUse{KeyID: key.ID, AccountID: key.AccountID, At: now})
	}
}
