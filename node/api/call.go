package api

import (
	"fmt"
	"net/http"

	"tapline/node/fields"
	"tapline/node/manage"
	"tapline/node/web"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/clicks"
)

// MaxBodyBytes is well over the SDK's largest batch, which it would discard.
const MaxBodyBytes = 8 << 20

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

	api *API
}

// SDKIdentity is the library that made a call, if it said.
type SDKIdentity struct{ Name, Version storage.Text }

// Network is where the call came from.
func (c *Call) Network() clicks.Network { return c.api.core.Visitors.Network(c.Request.Request) }

// Actor is who makes a change.
func (c *Call) Actor() manage.Actor {
	return manage.Actor{AccountID: c.Account.ID, Via: manage.Via(c.Key.Kind) + "_key", ID: c.Key.ID}
}

func (a *API) serve(route *Route, w http.ResponseWriter, r *web.Request) error {
	if !a.core.DB.HasSchema() {
		return fmt.Errorf("%w: this node has no copy of the database yet", storage.ErrUnavailable)
	}
	call := &Call{Request: r, Writer: w, Received: a.core.Now(), Status: route.Statuses[0], api: a}
	var body []byte
	var err error
	if route.Access != Public {
		if body, err = a.authenticate(route, call); err != nil {
			return err
		}
	}
	if route.Request != nil {
		if call.Fields, err = fields.Parse(body); err != nil {
			return err
		}
	}
	w.Header().Set("Cache-Control", "no-store")
	response, err := route.Handle(call)
	if err != nil || response == nil {
		return err
	}
	return web.WriteJSON(w, call.Status, response)
}
