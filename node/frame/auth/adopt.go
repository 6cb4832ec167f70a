package auth

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"tapline/node/decisions/spelling"
	"tapline/node/frame/change"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

// AdoptKey makes a key of another service work here. An SDK key joins the
// account's others, and an account key replaces the one it has. Adopting an
// SDK key again adds the grants that it lacks.
func (is *Issuer) AdoptKey(ctx context.Context, actor change.Actor, text string, grants Grants) (accounts.Key, error) {
	text = strings.TrimSpace(text)
	key := accounts.Key{Kind: accounts.AccountKey}
	switch spelling.KindOfKey(text) {
	case spelling.AccountKey:
	case spelling.SDKKey:
		key, _ = is.mintSDKKey("Adopted key")
		key.Sealed, key.Scopes = is.box.Seal(text), append(key.Scopes, grants.scopes()...)
	default:
		return accounts.Key{}, refusal.InvalidField("key",
			"must be dtg_ or adto_, then pub_ for an SDK key or site_ for a site key, and then 32 hex digits")
	}
	key.Hash, key.Prefix = accounts.HashKey(text), spelling.StartOfKey(text)
	return is.adoptKey(ctx, newKey{actor, key})
}

func adoptKey(tx *storage.Tx, request newKey) (accounts.Key, error) {
	if err := CheckMayAdopt(tx, request.Actor); err != nil {
		return accounts.Key{}, err
	}
	switch known, err := storage.Optional(accounts.KeyByHash(tx, request.Key.Hash)); {
	case err != nil:
		return accounts.Key{}, err
	case known != nil && (known.AccountID != request.Actor.AccountID || known.RevokedAt != 0):
		return accounts.Key{}, refusal.ConflictField("key", "belongs to another account, or was revoked here")
	case known != nil:
		return widenKey(tx, request.Actor, *known, request.Key.Scopes)
	case request.Key.Kind == accounts.SDKKey:
		return addSDKKey(tx, request)
	}
	return replaceAccountKey(tx, request)
}

// CheckMayAdopt admits the operator. Having a public key proves nothing, and its adopter receives the app's customers.
func CheckMayAdopt(q storage.Querier, actor change.Actor) error {
	if actor.Via == change.Operator.Via {
		return nil
	}
	if id, err := strconv.ParseInt(actor.ID, 10, 64); err == nil && actor.Via == "session" {
		if person, err := accounts.PersonByID(q, id); err != nil || person.Operator {
			return err
		}
	}
	return refusal.New(http.StatusForbidden, "operator_required", "Only the operator of this Tapline can adopt a key")
}

func widenKey(tx *storage.Tx, actor change.Actor, stored accounts.Key, wanted []accounts.Scope) (accounts.Key, error) {
	missing := slices.DeleteFunc(wanted, stored.Allows)
	if len(missing) == 0 {
		return stored, nil
	}
	key, err := accounts.SetScopes(tx, stored, slices.Concat(stored.Scopes, missing))
	if err != nil {
		return key, err
	}
	return key, change.Audit(tx, actor, "sdk_key.updated", key.Prefix, keyState(stored), keyState(key))
}
