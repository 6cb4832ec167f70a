package api

import (
	"crypto/sha256"
	"fmt"

	"tapline/node/frame/api/openapi"
	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
)

const (
	idempotencyHeader = "Idempotency-Key"
	maxIdempotencyKey = 255
)

var idempotencyParameter = openapi.Parameter{
	Name: idempotencyHeader, In: "header", Schema: openapi.Text(),
	Description: "Up to 255 bytes that name this call, such as a UUID. If the same call comes again within five " +
		"minutes, it gets the first answer and changes nothing.",
}

// heedIdempotencyKey lets a caller who got no answer send the same call again, to any node.
func (c *Call) heedIdempotencyKey(route *Route) error {
	name := c.Header.Get(idempotencyHeader)
	if name == "" || !route.Idempotent {
		return nil
	}
	if len(name) > maxIdempotencyKey {
		return refusal.Invalid("%s must be at most %d bytes", idempotencyHeader, maxIdempotencyKey)
	}
	request := sha256.New()
	fmt.Fprintf(request, "%d %q %q %s %q ", c.Account.ID, c.Key.ID, name, c.Method, c.URL.RequestURI())
	request.Write(c.body)
	c.Request.Request = c.WithContext(core.Repeatable(c.Context(), request.Sum(nil)))
	return nil
}
