// Package tap is the link host: taps, their pages' beacons, QR codes and the
// association files. It answers from this node's own replica.
package tap

import (
	"context"
	"net/http"
	"net/netip"
	"sync/atomic"

	"tapline/node/associations"
	"tapline/node/core"
	"tapline/node/hosts"
	"tapline/node/ratelimit"
	"tapline/node/web"
)

// A preview bot must be let in, or a shared link shows no card.
const robots = "User-agent: *\nAllow: /\nDisallow: /dashboard\nDisallow: /api\n"

// Surface is the link host.
type Surface struct {
	*core.Core
	// AddLongLink creates an account's routing.LongLinkSlug.
	AddLongLink func(ctx context.Context, accountID int64) error
	// OnWaitingDomain is told of each request to a custom domain that is not active. It must not block.
	OnWaitingDomain func(hostname string)

	cache    atomic.Pointer[generation]
	beacons  *ratelimit.Limiter[string] // by IP hash
	longTaps *ratelimit.Limiter[netip.Prefix]
	scanners scanners
}

// New returns the surface of a node.
func New(c *core.Core) *Surface {
	return &Surface{
		Core: c, beacons: ratelimit.New[string](c.Settings.Taps.RateLimitBeacon),
		longTaps: ratelimit.New[netip.Prefix](c.Settings.API.RateLimitMB << 20 / longTapShare),
	}
}

// Mount adds the routes. A link's URL depends on its host, so links get whatever
// matches no route.
func (s *Surface) Mount(router *web.Router) {
	router.Otherwise(s.serveLink)
	router.Handle(http.MethodPost, "/_/collect", s.collect)
	router.Handle(http.MethodGet, "/.well-known/apple-app-site-association", s.associations(associations.Apple))
	router.Handle(http.MethodGet, "/.well-known/assetlinks.json", s.associations(associations.Android))
	router.Handle(http.MethodGet, "/robots.txt", func(w http.ResponseWriter, _ *web.Request) error {
		web.Write(w, http.StatusOK, "text/plain; charset=utf-8", []byte(robots))
		return nil
	})
}

// hostAccount is Hosts.Owner for a request. A domain that does not serve here
// yet may have just begun to, so the primary is asked.
func (s *Surface) hostAccount(r *web.Request) (username string, custom bool) {
	if username, custom = s.Hosts.Owner(r.Host); username != "" && !custom {
		return username, false
	}
	if name := hosts.Name(r.Host); s.Hosts.Custom().Waiting[name] {
		s.OnWaitingDomain(name)
		if !custom && s.Cluster.TryCatchUp(r.Context()) == nil {
			return s.Hosts.Owner(name)
		}
	}
	return username, custom
}
