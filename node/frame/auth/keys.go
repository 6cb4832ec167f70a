package auth

import (
	"context"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/accounts"
)

// maxKeys is for each of these kinds.
const maxKeys = 20

var keyNouns = map[accounts.KeyKind]string{accounts.SDKKey: "SDK key", accounts.ServerKey: "server key"}

// SDKKeyRequest describes a new SDK key.
type SDKKeyRequest struct {
	Name string `json:"name" openapi:"required"`
	Grants
}

// Grants are the scopes that an SDK key has only when asked.
type Grants struct {
	LinksList   bool `json:"links_list"`
	LinksWrite  bool `json:"links_write"`
	LinksCreate bool `json:"links_create" jsonschema:"Lets it create short links through Branch's SDKs, and change none."`
}

func (g Grants) scopes() (scopes []accounts.Scope) {
	if g.LinksList {
		scopes = append(scopes, accounts.ScopeLinksList)
	}
	if g.LinksCreate {
		scopes = append(scopes, accounts.ScopeLinksCreate)
	}
	if g.LinksWrite {
		scopes = append(scopes, accounts.ScopeLinksWrite)
	}
	return scopes
}

// Keys are made on the node that was asked, so that none enters the log.
type newKey struct {
	Actor change.Actor
	Key   accounts.Key
}

func mintAccountKey(ctx context.Context) (key accounts.Key, text string) {
	text = "dtg_" + core.RandomHex(ctx, 16)
	return accounts.Key{Kind: accounts.AccountKey, Hash: accounts.HashKey(text), Prefix: text[:12]}, text
}

func (is *Issuer) mintSDKKey(name storage.Text) (key accounts.Key, text string) {
	text = "dtg_pub_" + secret.RandomHex(16)
	return accounts.Key{
		Kind: accounts.SDKKey, Name: name, Hash: accounts.HashKey(text), Prefix: text[:16], Sealed: is.box.Seal(text),
		Scopes: []accounts.Scope{accounts.ScopeSDK, accounts.ScopeTempLinks, accounts.ScopeLinksRead},
	}, text
}

// CreateSDKKey adds a key, from the fields of an SDKKeyRequest.
func (is *Issuer) CreateSDKKey(ctx context.Context, asked change.Change) (accounts.Key, error) {
	var check fields.Check
	request := fields.Strict[SDKKeyRequest](&check, asked.Fields)
	key, _ := is.mintSDKKey(check.Name(request.Name, ""))
	if err := check.Err(); err != nil {
		return accounts.Key{}, err
	}
	key.Scopes = append(key.Scopes, request.scopes()...)
	return is.addSDKKey(ctx, newKey{asked.Actor, key})
}

// Reveal returns an SDK key in the clear, or "" if it was revoked or sealed
// under another secret.
func (is *Issuer) Reveal(key accounts.Key) string {
	text, _ := is.box.Open(key.Sealed) // empty on failure
	return text
}

// RegenerateAccountKey ends the account key and returns the only copy of a new one.
func (is *Issuer) RegenerateAccountKey(ctx context.Context, actor change.Actor) (string, error) {
	key, text := mintAccountKey(ctx)
	_, err := is.replaceAccountKey(ctx, newKey{actor, key})
	return text, err
}

func addSDKKey(tx *storage.Tx, request newKey) (accounts.Key, error) { return addKey(tx, request) }

func addKey(tx *storage.Tx, request newKey) (accounts.Key, error) {
	kind := request.Key.Kind
	if active, err := accounts.ActiveKeys(tx, request.Actor.AccountID, kind); err != nil {
		return accounts.Key{}, err
	} else if len(active) >= maxKeys {
		return accounts.Key{}, refusal.LimitReached(maxKeys, "active "+keyNouns[kind]+"s")
	}
	key, err := accounts.AddKey(tx, request.Actor.AccountID, request.Key)
	if err != nil {
		return key, err
	}
	return key, change.Audit(tx, request.Actor, string(kind)+"_key.created", key.Prefix, nil, keyState(key))
}

func revokeSDKKey(tx *storage.Tx, asked change.Change) (accounts.Key, error) {
	return revokeKey(tx, asked, accounts.SDKKey)
}

func revokeKey(tx *storage.Tx, asked change.Change, kind accounts.KeyKind) (accounts.Key, error) {
	key, err := accounts.KeyByID(tx, asked.Actor.AccountID, kind, asked.Key)
	if err != nil {
		return key, refusal.IfMissing(err, "This account has no such "+keyNouns[kind])
	}
	revoked, err := accounts.RevokeKey(tx, key)
	if err != nil {
		return revoked, err
	}
	return revoked, change.Audit(tx, asked.Actor, string(kind)+"_key.revoked", key.Prefix, keyState(key), nil)
}

func replaceAccountKey(tx *storage.Tx, request newKey) (accounts.Key, error) {
	key, err := accounts.ReplaceAccountKey(tx, request.Actor.AccountID, request.Key)
	if err != nil {
		return key, err
	}
	return key, change.Audit(tx, request.Actor, "account_key.regenerated", key.Prefix, nil, nil)
}

func keyState(key accounts.Key) any {
	return struct {
		Name   storage.Text     `json:"name"`
		Scopes []accounts.Scope `json:"scopes"`
	}{key.Name, key.Scopes}
}
