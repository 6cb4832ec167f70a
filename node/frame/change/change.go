// Package change is who changes what: the actor and the request that every
// command takes, and the entry that it leaves in the audit log.
package change

import (
	"encoding/hex"
	"net/http"
	"strings"

	"tapline/node/frame/fields"
	"tapline/node/frame/visitor"
	"tapline/storage"
)

// Via is the way that a change came in.
type Via string

// Actor is who makes a change, and in which account.
type Actor struct {
	AccountID int64
	Via       Via    // account_key, sdk_key, session or operator
	ID        string `json:",omitempty"` // of the key or the person
	Label     string `json:",omitempty"` // the person's email, or the key's prefix and name
	MCP       bool   `json:",omitempty"` // the key was used through a tool

	IPHash, UserAgent, RequestID string `json:",omitempty"` // see From
}

// Operator is whoever has a shell on a node.
var Operator = Actor{Via: "operator"}

// Change is a request to make or alter one object.
type Change struct {
	Actor  Actor
	Key    string        `json:",omitempty"` // a link's slug, or another object's id
	Fields fields.Object `json:",omitempty"`

	Expected Expected `json:",omitempty"`
}

const maxAuditedAgent = 512

// From adds what the audit log keeps of the request that w answers.
func (a Actor) From(visitors *visitor.Resolver, w http.ResponseWriter, r *http.Request) Actor {
	a.IPHash, a.RequestID = hex.EncodeToString(visitors.Hash(visitors.Address(r))), w.Header().Get("X-Request-Id")
	a.UserAgent = storage.Cut(strings.ToValidUTF8(r.UserAgent(), ""), maxAuditedAgent)
	return a
}

// In returns the same actor, acting in another account.
func (a Actor) In(accountID int64) Actor {
	a.AccountID = accountID
	return a
}
