package api

import (
	"net/http"
	"strings"

	"tapline/node/fields"
	"tapline/node/manage"
	"tapline/node/web"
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

	api  *API
	body []byte // nil until it has been read whole
}

// Network is where the call came from.
func (c *Call) Network() clicks.Network { return c.api.core.Visitors.Network(c.Request.Request) }

// Actor is who makes a change.
func (c *Call) Actor() manage.Actor {
	label := strings.TrimSpace(c.Key.Prefix + " " + string(c.Key.Name))
	actor := manage.Actor{AccountID: c.Account.ID, Via: manage.Via(c.Key.Kind) + "_key", ID: c.Key.ID, Label: label}
	return actor.From(c.api.core, c.Writer, c.Request.Request)
}
