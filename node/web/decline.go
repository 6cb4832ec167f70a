package web

import "net/http"

// Decline answers a request as if it had matched no route.
func (rt *Router) Decline(w http.ResponseWriter, r *Request) error {
	r.Route = "(other)"
	return rt.fallback(w, r)
}
