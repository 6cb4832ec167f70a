package web

import (
	"net/url"

	"github.com/julienschmidt/httprouter"
)

// Derive returns the request as it would be, had its sender asked for another route.
func (r *Request) Derive(method string, params map[string]string, query url.Values) *Request {
	derived := &Request{Request: r.Clone(r.Context()), ID: r.ID, Route: r.Route}
	derived.Method, derived.URL.RawQuery = method, query.Encode()
	for name, value := range params {
		derived.params = append(derived.params, httprouter.Param{Key: name, Value: url.PathEscape(value)})
	}
	return derived
}
