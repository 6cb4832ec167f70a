package auth

import (
	"context"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/accounts"
)

// ServerKeyRequest describes a new server key.
type ServerKeyRequest struct {
	Name   string             `json:"name" openapi:"required" jsonschema:"What the key is for, in up to 255 characters."`
	Access accounts.KeyAccess `json:"access" openapi:"required" jsonschema:"read changes nothing. write also creates, changes and reports."`
}

// CreateServerKey adds a key, from the fields of a ServerKeyRequest, and returns the only copy of its text.
func (is *Issuer) CreateServerKey(ctx context.Context, asked change.Change) (accounts.Key, string, error) {
	var check fields.Check
	request := fields.Strict[ServerKeyRequest](&check, asked.Fields)
	name := check.Name(request.Name, "")
	if request.Access != accounts.ReadAccess && request.Access != accounts.WriteAccess {
		check.Fail("access", "must be read or write")
	}
	if err := check.Err(); err != nil {
		return accounts.Key{}, "", err
	}
	text := "dtg_srv_" + core.RandomHex(ctx, 16)
	key, err := is.addServerKey(ctx, newKey{asked.Actor, accounts.Key{
		Kind: accounts.ServerKey, Name: name, Hash: accounts.HashKey(text), Prefix: text[:16],
		Scopes: []accounts.Scope{request.Access.Scope()},
	}})
	return key, text, err
}

func revokeServerKey(tx *storage.Tx, asked change.Change) (accounts.Key, error) {
	return revokeKey(tx, asked, accounts.ServerKey)
}
