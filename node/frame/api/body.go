package api

import (
	"bytes"
	"net/http"
	"time"

	"tapline/node/frame/fields"
	"tapline/node/frame/web"
	"tapline/storage/accounts"
)

const (
	// MaxBodyBytes is well over the SDK's largest batch, which it would discard.
	MaxBodyBytes = 8 << 20
	// With no key, the largest body is a website's 20 events.
	maxKeylessBodyBytes = 2 << 20
	// The primary decodes a change on its writer, and anyone can take a key out of an app.
	maxPublicChangeBytes = 256 << 10
)

// bodyLimit is for a call whose key, if it needs one, has been found.
func (c *Call) bodyLimit(route *Route) int64 {
	switch {
	case route.MaxFileBytes > 0:
		return route.MaxFileBytes
	case route.Access == Public:
		return maxKeylessBodyBytes
	case route.Lenient || !c.Key.IsPublic() || c.Key.Allows(accounts.ScopeLinksWrite):
		return MaxBodyBytes
	}
	return maxPublicChangeBytes
}

func (c *Call) onlyReads() bool { return c.Method == http.MethodGet || c.Method == http.MethodHead }

// readBody first makes the checks that need no body, so that a caller who is
// over a limit costs no memory.
func (c *Call) readBody(route *Route) (err error) {
	limit := c.bodyLimit(route)
	if route.Screen != nil {
		err = route.Screen(c)
	} else if route.Access != Public {
		err = c.api.limits.screen(c)
	}
	if err == nil && route.MaxFileBytes > 0 {
		err = c.awaitFile(route)
	}
	if err != nil {
		web.SkipBody(c.Request, limit)
		return err
	}
	if c.body = []byte{}; c.onlyReads() {
		return nil
	}
	if c.body, err = web.ReadBody(c.Writer, c.Request, limit); err != nil {
		return err
	}
	return c.Hold(fields.MemoryToParse(c.body))
}

// awaitFile gives a file as long to arrive as the dashboard does.
func (c *Call) awaitFile(route *Route) error {
	if err := c.authorize(route); err != nil || c.ContentLength == 0 {
		return err
	}
	deadline := time.Now().Add(max(c.api.router.Patience, c.api.settings.APIBodyTimeout))
	_ = http.NewResponseController(c.Writer).SetReadDeadline(deadline) // the read reports a closed connection
	return nil
}

func (c *Call) parseBody(route *Route) (err error) {
	if route.Request == nil || route.Consumes != nil && !c.SendsObject() {
		return nil
	}
	defer c.TakeTurn()()
	if !route.Lenient {
		if err := fields.CheckShape(c.body); err != nil {
			return err
		}
	}
	c.Fields, err = fields.Parse(c.body)
	return err
}

// SendsObject tells JSON from a file, on a route that takes both. It goes by the body, since many a client names no type.
func (c *Call) SendsObject() bool { return bytes.HasPrefix(bytes.TrimSpace(c.body), []byte("{")) }

// TakeTurn is for work that grows with the body. Call done after it.
func (c *Call) TakeTurn() (done func()) { return c.api.turns.Take(c.Account.ID, len(c.body)) }
