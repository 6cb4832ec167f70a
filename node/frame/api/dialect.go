package api

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/web"
	"tapline/node/frame/web/inflight"
	"tapline/storage"
	"tapline/storage/accounts"
)

// Dialect is one operation of another vendor's protocol, whose SDK sends an SDK key in the
// body. It has the limits, lanes and memory bounds of a Route, and is not in the document.
type Dialect struct {
	Access Access
	// MaxBytes is the limit of the body, if it is not that of a public key's change.
	MaxBytes int64
	// SingleEvent is for a call that carries one event, and not a batch. A device has a limit of its own for those.
	SingleEvent bool
	// Patience is how long the call may take once its body is here. It then fails with a 503.
	Patience time.Duration
	// Read finds out who sent a body.
	Read func(body []byte) (Envelope, error)
	// Handle returns the answer of a 200. One that writes to Call.Writer returns nil.
	Handle func(*Call) (any, error)
}

// Envelope is what the frame needs of a dialect's body.
type Envelope struct {
	Fields   fields.Object
	Keys     []string // each SDK key that the sender may mean
	DeviceID string   // for its rate limit
	SDK      SDKIdentity
}

// ServeDialect answers a request in a dialect.
func (a *API) ServeDialect(d Dialect, w http.ResponseWriter, r *web.Request) error {
	a.begin(w, r)
	if err := a.replica.Ready(); err != nil {
		return err
	}
	call := &Call{Request: r, Writer: w, Received: a.replica.Now(), Status: http.StatusOK, Impatient: true, api: a}
	envelope, err := call.readEnvelope(d)
	if err != nil {
		return err
	}
	call, cancel := call.Within(d.Patience)
	defer cancel()

	var response any
	if err = a.admitEnvelope(d, call, envelope); err == nil {
		response, err = d.Handle(call)
	}
	if err != nil {
		a.noteRejection(call, err)
		call.NoteRefusal(err)
		return err
	}
	if response == nil {
		return nil
	}
	return web.WriteJSON(w, http.StatusOK, response)
}

func (c *Call) readEnvelope(d Dialect) (envelope Envelope, err error) {
	if c.body, err = web.ReadBody(c.Writer, c.Request, cmp.Or(d.MaxBytes, maxPublicChangeBytes)); err != nil {
		return envelope, err
	}
	if err := c.Hold(fields.MemoryToParse(c.body)); err != nil {
		return envelope, err
	}
	defer c.TakeTurn()() // among strangers, since the key is not known yet
	return d.Read(c.body)
}

func (a *API) admitEnvelope(d Dialect, call *Call, envelope Envelope) error {
	found, err := a.keys.findOneOf(storage.Apps.For(call.Context(), 0), envelope.Keys, call.Received)
	switch {
	case errors.Is(err, storage.ErrNotFound), err == nil && found.key.Kind != accounts.SDKKey:
		return refusal.New(http.StatusUnauthorized, "invalid_api_key", "No SDK key has these digits")
	case err != nil:
		return err
	}
	call.Key, call.Account, call.Fields, call.SDK = found.key, found.account, envelope.Fields, envelope.SDK
	if call.Key.RevokedAt != 0 {
		return refusal.New(http.StatusUnauthorized, "revoked_api_key", "This SDK key was revoked")
	}
	call.Identify(inflight.Caller{Network: call.sender(), AccountID: call.Account.ID})
	a.keys.noteUse(call.Key, call.Received)
	call.ReadIn(storage.Apps, call.Account.ID)
	devices := a.limits.device
	if d.SingleEvent {
		devices = a.limits.singles
	}
	if err := a.limits.admitDevice(call, devices, envelope.DeviceID); err != nil {
		return err
	}
	if err := call.Require(d.Access); err != nil {
		return err
	}
	return a.checkVersion(call.SDK)
}

// Within returns the call with a deadline, for a step that must leave time for others.
func (c *Call) Within(limit time.Duration) (*Call, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(c.Context(), limit)
	call, request := *c, *c.Request
	request.Request, call.Request = c.WithContext(ctx), &request
	return &call, cancel
}

// Translate runs a route for a dialect's call, which has paid its limits already. The route
// gets body as its JSON, and must return its answer and not write it.
func (c *Call) Translate(route Route, params map[string]string, body any) (any, error) {
	if err := c.Require(route.Access); err != nil {
		return nil, err
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // metadata is stored as it is written
	if err := encoder.Encode(body); err != nil {
		return nil, err
	}
	if err := c.Hold(fields.MemoryToParse(text.Bytes())); err != nil {
		return nil, err
	}
	call := *c
	call.Request, call.Writer = c.Derive(route.Method, params, nil), unsentHeader{header: http.Header{"X-Request-Id": {c.ID}}}
	call.body = text.Bytes()
	if err := call.parseBody(&route); err != nil {
		return nil, err
	}
	return route.Handle(&call)
}
