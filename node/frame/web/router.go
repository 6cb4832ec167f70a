// Package web is what every HTTP surface shares: routing, request ids, the log
// line, body limits and the error shape.
package web

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/julienschmidt/httprouter"

	"tapline/node/frame/refusal"
	"tapline/node/frame/web/inflight"
)

// Handler answers a request. An error that it returns, before it has written
// anything, becomes the error shape.
type Handler func(w http.ResponseWriter, r *Request) error

// Request is a request with the route that it matched.
type Request struct {
	*http.Request
	ID    string
	Route string // the pattern; unlike the path it holds nothing personal
	Quiet bool   // set by a handler that is too busy to log above debug
	// Word, if a handler sets it, gives the status and the body of a failure in another protocol's shape.
	Word func(*refusal.Error) (status int, body any)

	params httprouter.Params
	conn   *inflight.Conn
}

// Param returns a decoded path parameter.
func (r *Request) Param(name string) string {
	value, _ := url.PathUnescape(r.params.ByName(name)) // net/http has refused bad escapes
	return value
}

// Router settles httprouter's three surprises. A literal segment may stand
// where another route has a parameter, and wins. Nothing is redirected for a
// slash. Routes match the path as it was sent, so a parameter can hold %2F.
type Router struct {
	// Observe, if set, is told of every answered request.
	Observe func(route string, status int, took time.Duration)
	// Patience is how long a client may take to send a body, or to accept one
	// write of the answer. A handler may set another deadline for reading.
	Patience time.Duration
	// Sender, if set, gives the address behind a trusted proxy.
	Sender func(*http.Request) netip.Addr

	trees    []tree // by shape
	areas    []area
	fallback Handler
	log      *slog.Logger
}

// tree holds the routes that have their parameters in the same places, which
// therefore never meet a literal.
type tree struct {
	shape uint64
	*httprouter.Router
}

// shapeOf has a bit for each parameter, the leftmost highest, so that a route
// with a literal sorts before one with a parameter in its place.
func shapeOf(pattern string) (shape uint64) {
	for i, segment := range strings.Split(pattern, "/") {
		if strings.ContainsAny(segment, ":*") {
			shape |= 1 << (63 - i)
		}
	}
	return shape
}

// NewRouter returns a router that answers 404 to everything.
func NewRouter(log *slog.Logger) *Router {
	return &Router{
		Patience: 5 * time.Minute,
		log:      log,
		fallback: func(http.ResponseWriter, *Request) error { return refusal.NotFound("Not found") },
	}
}

// Handle adds a route. A GET also answers HEAD.
func (rt *Router) Handle(method, pattern string, handler Handler) {
	shape := shapeOf(pattern)
	i, known := slices.BinarySearchFunc(rt.trees, shape, func(t tree, shape uint64) int { return cmp.Compare(t.shape, shape) })
	if !known {
		rt.trees = slices.Insert(rt.trees, i, tree{shape, httprouter.New()})
	}
	rt.trees[i].Handle(method, pattern, func(w http.ResponseWriter, _ *http.Request, params httprouter.Params) {
		x := w.(*exchange)
		x.handler, x.request.Route, x.request.params = handler, pattern, params
	})
}

// Under sets the handler for requests that match no route and begin with prefix.
func (rt *Router) Under(prefix string, handler Handler) {
	rt.areas = append(rt.areas, area{prefix, handler})
}

type area struct {
	prefix  string
	handler Handler
}

// Otherwise sets the handler for all other requests.
func (rt *Router) Otherwise(handler Handler) { rt.fallback = handler }

func (rt *Router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	started := time.Now()
	x := &exchange{
		ResponseWriter: w,
		request:        Request{Request: r, ID: requestID(r), Route: "(other)"},
		handler:        rt.fallback,
		patience:       rt.Patience,
	}
	x.request.conn = inflight.Of(r.Context())
	if r.ContentLength != 0 {
		rt.expectBody(x, started)
	}
	w.Header()[requestIDHeader] = []string{x.request.ID}
	rt.match(x)

	err := x.run()
	cutShort := err != nil && x.status != 0
	if err != nil && !cutShort {
		writeError(x, &x.request, err)
	}
	rt.record(x, err, time.Since(started))
	if cutShort {
		panic(http.ErrAbortHandler) // the client must not take a part for the whole
	}
}

func (rt *Router) expectBody(x *exchange, started time.Time) {
	r := &x.request
	_ = http.NewResponseController(x).SetReadDeadline(started.Add(rt.Patience)) // the read reports a closed connection
	// net/http looks at its own request's body after the handler, so that one is left alone.
	r.Request = r.WithContext(r.Context())
	r.Body = countedBody{r.Body, r.conn}
	if rt.Sender != nil {
		r.Identify(inflight.Caller{Network: inflight.Network(rt.Sender(r.Request))})
	}
}

func (rt *Router) match(x *exchange) {
	method, path := x.request.Method, x.request.URL.EscapedPath()
	if method == http.MethodHead {
		method = http.MethodGet
	}
	for _, routes := range rt.trees {
		if choose, params, _ := routes.Lookup(method, path); choose != nil {
			choose(x, nil, params)
			return
		}
	}
	for _, area := range rt.areas {
		if strings.HasPrefix(path, area.prefix) {
			x.handler = area.handler
			return
		}
	}
}

func (rt *Router) record(x *exchange, err error, took time.Duration) {
	r := &x.request
	if rt.Observe != nil {
		rt.Observe(r.Route, x.status, took)
	}
	level, message := slog.LevelInfo, "request"
	switch {
	case r.conn.IsCutOff() || errors.Is(err, inflight.ErrBusy): // a flood would fill the log; a metric counts them
		level = slog.LevelDebug
	case err != nil && x.status == http.StatusServiceUnavailable:
		level, message = slog.LevelWarn, "a request was refused for now"
	case err != nil && (x.status < 400 || x.status >= 500):
		level, message = slog.LevelError, "a request failed: "+r.Route
	case r.Quiet:
		level = slog.LevelDebug
	}
	if !rt.log.Enabled(r.Context(), level) {
		return
	}
	details := []any{"request_id", r.ID, "method", r.Method, "route", r.Route, "status", x.status, "took", took.Round(time.Microsecond)}
	if level > slog.LevelInfo {
		details = append(details, "error", err)
	}
	rt.log.Log(r.Context(), level, message, details...)
}

// Decline answers a request as if it had matched no route.
func (rt *Router) Decline(w http.ResponseWriter, r *Request) error {
	r.Route = "(other)"
	return rt.fallback(w, r)
}

// Derive returns the request as it would be, had its sender asked for another route.
func (r *Request) Derive(method string, params map[string]string, query url.Values) *Request {
	derived := &Request{Request: r.Clone(r.Context()), ID: r.ID, Route: r.Route, conn: r.conn}
	derived.Method, derived.URL.RawQuery = method, query.Encode()
	for name, value := range params {
		derived.params = append(derived.params, httprouter.Param{Key: name, Value: url.PathEscape(value)})
	}
	return derived
}
