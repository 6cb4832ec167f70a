package api

import (
	"context"
	"errors"
	"time"

	"tapline/cluster/outbox"
	"tapline/node/frame/core"
	"tapline/node/frame/memo"
	"tapline/storage"
	"tapline/storage/accounts"
)

const keyUses = core.RecordKind[accounts.KeyUse](core.KeyUseRecord)

// keyring finds keys and notes their use. It remembers only keys that exist,
// so a stranger cannot push them out.
type keyring struct {
	replica  *core.Replica
	outbox   *outbox.Outbox
	lifetime time.Duration                     // of a cached key
	known    *memo.Cache[string, *holder]      // by a key's hash
	noted    *memo.Cache[string, storage.Time] // by a key's id: the last use sent from here
}

func newKeyring(replica *core.Replica, box *outbox.Outbox, lifetime time.Duration) keyring {
	return keyring{
		replica: replica, outbox: box, lifetime: lifetime,
		known: memo.New[string, *holder](8 << 20), noted: memo.New[string, storage.Time](2 << 20),
	}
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
	h, err := k.findOneOf(ctx, []string{secret}, now)
	if err != nil || h.key.Kind != accounts.ServerKey || h.key.RevokedAt != 0 {
		return h, err
	}
	// This shows a revocation that another node has just answered. With no primary, the replica decides.
	_ = k.replica.Cluster.TryCatchUp(ctx)
	return k.findOneOf(ctx, []string{secret}, now)
}

// findOneOf is find for a key that has several spellings. One that works is preferred to a revoked one.
func (k *keyring) findOneOf(ctx context.Context, secrets []string, now storage.Time) (holder, error) {
	var hashes []byte
	for _, secret := range secrets {
		hashes = append(hashes, accounts.HashKey(secret)...)
	}
	generation := k.replica.DB.Generation()
	if h, ok := k.known.Get(string(hashes)); ok && h.generation == generation && now < h.until {
		return *h, nil
	}
	h, err := core.Confirmed(ctx, k.replica, func(q storage.Querier) (h holder, err error) {
		if h.key, err = bestKey(q, secrets); err == nil {
			h.account, err = accounts.ByID(q, h.key.AccountID)
		}
		return h, err
	})
	if err == nil && k.lifetime > 0 {
		h.generation, h.until = generation, now.Add(k.lifetime)
		k.known.Put(string(hashes), &h)
	}
	return h, err
}

func bestKey(q storage.Querier, secrets []string) (accounts.Key, error) {
	best, missing := accounts.Key{}, storage.ErrNotFound
	for _, secret := range secrets {
		key, err := accounts.KeyByHash(q, accounts.HashKey(secret))
		if errors.Is(err, storage.ErrNotFound) {
			continue
		}
		if err != nil || key.RevokedAt == 0 {
			return key, err
		}
		best, missing = key, nil
	}
	return best, missing
}

// noteUse sends a key's use to the primary, at most once an hour.
func (k *keyring) noteUse(key accounts.Key, now storage.Time) {
	noted, _ := k.noted.Get(key.ID)
	if now.Sub(max(key.UsedAt, noted)) >= time.Hour {
		k.noted.Put(key.ID, now)
		// A full outbox is no reason to refuse the call.
		_ = keyUses.Append(k.outbox, &accounts.KeyUse{KeyID: key.ID, AccountID: key.AccountID, At: now})
	}
}
