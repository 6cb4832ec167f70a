// Package api is the frame of /api/v1: one table of routes, and what happens to
// a request before its handler. Each area's routes are in a package of its own.
package api

import (
	"encoding/json"
	"net/http"
	"sync"

	"tapline/node/core"
	"tapline/node/ratelimit"
	"tapline/node/web"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/rejected"
)

// Prefix is where the routes are mounted.
const Prefix = "/api/v1/"

// Access is who may call a route.
type Access string

// An account key may call everything. The last five name an SDK key's scope.
const (
	Public     Access = "public"
	AccountKey Access = "account"
	AnyKey     Access = "any"
	SDK               = Access(accounts.ScopeSDK)
	TempLinks         = Access(accounts.ScopeTempLinks)
	LinksRead         = Access(accounts.ScopeLinksRead)
	LinksList         = Access(accounts.Scope("links:list"))
	LinksWrite        = Access(accounts.ScopeLinksWrite)
)

// Route is one operation, for both the router and the OpenAPI document.
type Route struct {
	Method  string
	Path    string // under Prefix, with :name parameters
	Access  Access
	Summary string
	Query   []Parameter

	// Zero values of the JSON types. Request is nil for a route with no body.
	Request, Response any
	// Lenient is for a report that must not be lost to one oversized field. Its
	// handler takes the place of fields.CheckShape.
	Lenient bool
	// Produces are the media types of what the handler writes by itself.
	Produces []string
	// Statuses are those of a success, the usual one first. The default is 200.
	Statuses []int

	// Screen, on a public route, may refuse a call before its body is read.
	Screen func(*Call) error
	// Handle returns a Response. One that writes to Call.Writer returns nil.
	Handle func(*Call) (any, error)
}

// lane keeps what an app waits for apart from an owner's long reads.
func (r *Route) lane() storage.Lane {
	if r.Access == AccountKey || r.Access == LinksRead || r.Access == LinksList || r.Access == LinksWrite {
		return storage.Owners
	}
	return storage.Apps
}

// Parameter is one key of a query string.
type Parameter struct{ Name, Description string }

// API serves the routes that are added to it.
type API struct {
	core   *core.Core
	router *web.Router
	routes []Route

	keys       keyring
	limits     limits
	turns      storage.Shares[int64] // by account
	rejections *ratelimit.Limiter[bucket[struct{}]]
	document   func() (json.RawMessage, error)
}

// New returns an API with no routes.
func New(c *core.Core, router *web.Router) *API {
	a := &API{
		core: c, router: router, keys: newKeyring(c), limits: newLimits(c.Settings.API),
		rejections: ratelimit.New[bucket[struct{}]](rejectionsPerMinute),
	}
	a.document = sync.OnceValues(a.describe)
	keyUses.Handle(c.Records, accounts.NoteKeyUses)
	rejections.Handle(c.Records, rejected.Add)
	router.Handle(http.MethodGet, DocumentPath, a.serveDocument)
	router.Handle(http.MethodOptions, "/api/*path", preflight)
	router.Under(Prefix, a.unknownRoute)
	return a
}

// Add mounts routes. Call it before the node serves.
func (a *API) Add(routes ...Route) {
	for _, route := range routes {
		if route.Access == "" {
			panic(route.Path + " does not say who may call it")
		}
		if route.Statuses == nil {
			route.Statuses = []int{http.StatusOK}
		}
		a.routes = append(a.routes, route)
		a.router.Handle(route.Method, Prefix+route.Path, func(w http.ResponseWriter, r *web.Request) error {
			return a.serve(&route, w, r)
		})
	}
}
