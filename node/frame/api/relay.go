package api

import (
	"bytes"
	"io"
	"net/http"
	"net/url"

	"tapline/node/frame/fields"
	"tapline/node/frame/web"
	"tapline/storage"
)

// AdmitUnsigned checks the key and the rate limit of a request in another
// protocol, whose clients cannot sign. Its body can be read again.
func (a *API) AdmitUnsigned(w http.ResponseWriter, r *web.Request) (*Call, error) {
	a.begin(w, r)
	if err := a.replica.Ready(); err != nil {
		return nil, err
	}
	a.replica.AwaitSchema(r.Context())
	call := &Call{Request: r, Writer: w, Received: a.replica.Now(), api: a}
	if _, err := a.findKey(call); err != nil {
		return nil, err
	}
	a.keys.noteUse(call.Key, call.Received)
	if err := call.readBody(&Route{Access: AnyKey}); err != nil {
		return nil, err
	}
	if err := a.limits.admit(call); err != nil {
		return nil, err
	}
	if err := fields.CheckShape(call.body); err != nil {
		return nil, err
	}
	// The protocol's library decodes the body before the route does.
	if err := call.Hold(fields.MemoryToParse(call.body)); err != nil {
		return nil, err
	}
	call.ReadIn(storage.Owners, call.Account.ID)
	r.Body = io.NopCloser(bytes.NewReader(call.body))
	return call, nil
}

// Relay runs a route with the call's key, under the route's access and the rate
// limit. The route must return its answer, and not write it. Any goroutine may call it.
func (c *Call) Relay(route Route, params map[string]string, query url.Values, body fields.Object) (any, error) {
	call := &Call{
		Request: c.Derive(route.Method, params, query), Writer: unsentHeader{header: http.Header{"X-Request-Id": {c.ID}}},
		Account: c.Account, Key: c.Key, Received: c.Received, Fields: body, api: c.api, relayed: true,
	}
	if err := c.api.limits.admit(call); err != nil {
		return nil, err
	}
	if route.Access != Public {
		if err := call.authorize(&route); err != nil {
			return nil, err
		}
	}
	return call.run(&route)
}

type unsentHeader struct {
	http.ResponseWriter // nil
	header              http.Header
}

func (u unsentHeader) Header() http.Header { return u.header }
