package api

import (
	"net/http"
	"strings"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/web"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/clicks"
)

// Call is a request that has passed the checks of its route.
type Call struct {
	*web.Request
	Writer   http.ResponseWriter
	Account  accounts.Account // zero on a public route
	Key      accounts.Key
	Received storage.Time
	Fields   fields.Object // the JSON body; empty if the route takes none
	SDK      SDKIdentity
	Status   int // a handler may choose another of its route's
	// Impatient is set for a dialect's client, which drops a report that is not acknowledged within seconds.
	Impatient bool

	api  *API
	body []byte // nil until it has been read whole

	relayed     bool
	warnings    []string
	warnsAnyKey bool
}

// Body is the body as it was sent, for a signature over its bytes.
func (c *Call) Body() []byte { return c.body }

// Network is where the call came from.
func (c *Call) Network() clicks.Network { return c.api.visitors.Network(c.Request.Request) }

// Actor is who makes a change.
func (c *Call) Actor() change.Actor {
	label := strings.TrimSpace(c.Key.Prefix + " " + string(c.Key.Name))
	actor := change.Actor{AccountID: c.Account.ID, Via: change.Via(c.Key.Kind) + "_key", ID: c.Key.ID, Label: label}
	actor.MCP = c.relayed
	return actor.From(c.api.visitors, c.Writer, c.Request.Request)
}

// Change asks to alter the object with a key, or with "" to make one, as the body says.
func (c *Call) Change(key string) change.Change {
	return change.Change{Actor: c.Actor(), Key: key, Fields: c.Fields}
}
