// Package api is the frame of /api/v1: one table of routes, and what happens to
// a request before its handler. The routes are in their features.
package api

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"tapline/cluster/outbox"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/api/parsing"
	"tapline/node/frame/core"
	"tapline/node/frame/visitor"
	"tapline/node/frame/web"
	"tapline/node/frame/web/ratelimit"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/audit"
)

// Prefix is where the routes are mounted.
const Prefix = "/api/v1/"

// Access is who may call a route.
type Access string

// An account key may call everything, and a server key all but AccountKey, as far as Call.authorize lets it.
// What destroys, shows a secret, or would go on sending data after a key's end is for AccountKey.
// The others name an SDK key's scope.
const (
	Public     Access = "public"
	AccountKey Access = "account"
	ServerKey  Access = "server"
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

	// Restorable lets a server key call a DELETE, which can be undone.
	Restorable bool
	// OnlyReads picks the calls that change nothing though they are no GET, which a server key needs no write access for.
	OnlyReads func(*Call) bool

	// Zero values of the JSON types. Request is nil for a route with no body.
	Request, Response any
	// Lenient is for a report that must not be lost to one oversized field. Its
	// handler takes the place of fields.CheckShape.
	Lenient bool
	// Idempotent makes the route read Idempotency-Key. Its handler must fit core.Repeatable.
	Idempotent bool
	// Consumes are the media types of a body that is no JSON, which the handler gets from Call.Body.
	Consumes []string
	// MaxFileBytes, if set, is the limit of a body that is a large file. Only a key that may call the route gets it read.
	MaxFileBytes int64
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
	if slices.Contains([]Access{AccountKey, ServerKey, LinksRead, LinksList, LinksWrite}, r.Access) {
		return storage.Owners
	}
	return storage.Apps
}

// Parameter is one key of a query string.
type Parameter struct {
	Name, Description string
	Takes             *jsonschema.Schema // such as openapi.Flag(); nil is any text
}

// Schema returns a copy of what the parameter takes.
func (p Parameter) Schema() *jsonschema.Schema { return cmp.Or(p.Takes.CloneSchemas(), openapi.Text()) }

// API serves the routes that are added to it.
type API struct {
	replica  *core.Replica
	outbox   *outbox.Outbox
	visitors *visitor.Resolver
	settings settings.API
	router   *web.Router
	base     string // PUBLIC_BASE_URL
	routes   []Route

	keys       keyring
	limits     limits
	sightings  sightings
	turns      parsing.Turns
	rejections *ratelimit.Limiter[bucket[struct{}]]
	document   func() (json.RawMessage, error)
}

// New returns an API with no routes.
func New(
	replica *core.Replica, box *outbox.Outbox, visitors *visitor.Resolver, s settings.API, router *web.Router, base string,
) *API {
	a := &API{
		replica: replica, outbox: box, visitors: visitors, settings: s, router: router, base: base,
		keys: newKeyring(replica, box, time.Duration(s.SDKAuthCacheSeconds)*time.Second), limits: newLimits(s),
		rejections: ratelimit.New[bucket[struct{}]](rejectionsPerMinute), sightings: newSightings(),
	}
	a.document = sync.OnceValues(a.describe)
	router.Handle(http.MethodGet, DocumentPath, a.serveDocument)
	router.Handle(http.MethodOptions, "/api/*path", preflight)
	router.Under(Prefix, a.unknownRoute)
	return a
}

// Records are those that the API appends, whatever the route.
func Records() []core.RecordHandler {
	return []core.RecordHandler{sightingRecords.Handle(applyKeyUses), rejections.Handle(audit.AddRejected)}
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
