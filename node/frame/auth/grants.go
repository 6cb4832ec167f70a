package auth

import (
	"slices"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
)

// SDKKeyChange is what can change of a key that apps already have.
type SDKKeyChange struct {
	LinksCreate *bool `json:"links_create" openapi:"required" jsonschema:"Whether it may create short links through Branch's SDKs."`
}

func updateSDKKey(tx *storage.Tx, asked change.Change) (accounts.Key, error) {
	var check fields.Check
	wanted := fields.Strict[SDKKeyChange](&check, asked.Fields).LinksCreate
	if wanted == nil {
		check.Fail("links_create", "is required")
	}
	if err := check.Err(); err != nil {
		return accounts.Key{}, err
	}
	stored, err := accounts.KeyByID(tx, asked.Actor.AccountID, accounts.SDKKey, asked.Key)
	if err == nil && stored.RevokedAt != 0 {
		err = storage.ErrNotFound
	}
	if err != nil {
		return stored, refusal.IfMissing(err, "SDK key not found")
	}
	if *wanted {
		return widenKey(tx, asked.Actor, stored, []accounts.Scope{accounts.ScopeLinksCreate})
	}
	at := slices.Index(stored.Scopes, accounts.ScopeLinksCreate)
	if at < 0 {
		return stored, nil
	}
	key, err := accounts.SetScopes(tx, stored, slices.Delete(slices.Clone(stored.Scopes), at, at+1))
	if err != nil {
		return key, err
	}
	return key, change.Audit(tx, asked.Actor, "sdk_key.updated", key.Prefix, keyState(stored), keyState(key))
}
