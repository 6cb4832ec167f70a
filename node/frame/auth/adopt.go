package auth

import (
	"context"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tapline/node/frame/change"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

var adoptable = regexp.MustCompile(`^dtg_(pub_)?[0-9a-f]{32}$`)

// AdoptKey makes a key of another service work here. An SDK key joins the
// account's others, and an account key replaces the one it has. Adopting an
// SDK key again adds the grants that it lacks.
func (is *Issuer) AdoptKey(ctx context.Context, actor change.Actor, text string, grants Grants) (accounts.Key, error) {
	if text = strings.TrimSpace(text); !adoptable.MatchString(text) {
		return accounts.Key{}, refusal.InvalidField("key", "must be dtg_pub_ or dtg_, and then 32 hex digits")
	}
	key := accounts.Key{Kind: accounts.AccountKey, Prefix: text[:12]}
	if strings.HasPrefix(text, "dtg_pub_") {
		key, _ = is.mintSDKKey("Adopted key")
		key.Prefix, key.Sealed, key.Scopes = text[:16], is.box.Seal(text), append(key.Scopes, grants.scopes()...)
	}
	key.Hash = accounts.HashKey(text)
	return is.adoptKey(ctx, newKey{actor, key})
}

func adoptKey(tx *storage.Tx, request newKey) (accounts.Key, error) {
	if err := checkMayAdopt(tx, request.Actor); err != nil {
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

// Having an SDK key proves nothing, and its adopter receives the app's customers.
func checkMayAdopt(q storage.Querier, actor change.Actor) error {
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
