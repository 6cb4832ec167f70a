package api

import (
	"net/http"
	"time"

	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/storage"
)

func (a *API) serve(route *Route, w http.ResponseWriter, r *web.Request) error {
	a.begin(w, r)
	if err := a.replica.Ready(); err != nil {
		return err
	}
	if route.Method == http.MethodGet { // a write goes to the outbox, or waits for the primary
		a.replica.AwaitSchema(r.Context())
	}
	call := &Call{Request: r, Writer: w, Received: a.replica.Now(), SDK: identify(r.Header), Status: route.Statuses[0], api: a}
	var response any
	err := a.admit(route, call)
	if err == nil {
		err = call.heedIdempotencyKey(route)
	}
	if err == nil {
		response, err = call.run(route)
	}
	call.noteOutcome(route, err)
	if err != nil {
		a.noteRejection(call, err)
		return err
	}
	if response == nil {
		return nil
	}
	return web.WriteJSON(w, call.Status, response)
}

func (a *API) unknownRoute(w http.ResponseWriter, r *web.Request) error {
	a.begin(w, r)
	a.noteStray(w, r)
	return refusal.NotFound("No such route; see " + DocumentPath)
}

// begin does what every answer needs, a refusal too.
func (a *API) begin(w http.ResponseWriter, r *web.Request) {
	allowAnyOrigin(w.Header())
	w.Header().Set("Cache-Control", "no-store")
	if r.ContentLength != 0 {
		// net/http reads the body of a refused request too, and lifts the deadline
		// at a body's end. Setting it fails only on a connection that is gone.
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(a.settings.APIBodyTimeout))
	}
}

// admit makes the checks that come before a handler. The first failure wins.
func (a *API) admit(route *Route, call *Call) error {
	if route.Access == Public {
		call.ReadIn(route.lane(), storage.Strangers)
		if err := call.readBody(route); err != nil {
			return err
		}
		return call.parseBody(route)
	}
	if err := a.authenticate(route, call); err != nil {
		return err
	}
	malformed := call.parseBody(route) // the device's limit needs its id
	if err := a.limits.admit(call); err != nil {
		return err
	}
	if err := call.authorize(route); err != nil {
		return err
	}
	if err := a.checkVersion(call.SDK); err != nil {
		return err
	}
	return malformed
}
