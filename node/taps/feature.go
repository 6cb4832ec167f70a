// Package taps is the link host: taps, the pages that visitors see and their
// beacons, QR codes and the association files. It answers from this node's own replica.
package taps

import (
	"context"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"

	"tapline/cluster/outbox"
	"tapline/node/decisions/associations"
	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/visitor"
	"tapline/node/frame/web/ratelimit"
)

// Config is the operator's part of the link host.
type Config struct {
	BeaconsPerMinute    int
	MegabytesPerMinute  int // of one address, of which long taps get a share
	UnknownHostRedirect string
}

// Surface is the link host.
type Surface struct {
	replica  *core.Replica
	outbox   *outbox.Outbox
	hosts    *hosts.Hosts
	visitors *visitor.Resolver
	clickIDs visitor.ClickIDs
	config   Config
	started  time.Time

	addLongLink     func(ctx context.Context, accountID int64, slug string) error
	onWaitingDomain func(hostname string)

	cache    atomic.Pointer[generation]
	beacons  *ratelimit.Limiter[string] // by IP hash
	longTaps *ratelimit.Limiter[netip.Prefix]
	scanners scanners
	dropped  atomic.Int64
}

// New takes what creates the link that counts long links, and what is told of
// each request to a custom domain that is not active, which must not block.
func New(
	replica *core.Replica, box *outbox.Outbox, names *hosts.Hosts,
	visitors *visitor.Resolver, clickIDs visitor.ClickIDs, config Config,
	addLongLink func(context.Context, int64, string) error, onWaitingDomain func(string),
) *Surface {
	return &Surface{
		replica: replica, outbox: box, hosts: names, visitors: visitors, clickIDs: clickIDs, config: config,
		addLongLink: addLongLink, onWaitingDomain: onWaitingDomain, started: time.Now(),
		beacons:  ratelimit.New[string](config.BeaconsPerMinute),
		longTaps: ratelimit.New[netip.Prefix](config.MegabytesPerMinute << 20 / longTapShare),
	}
}

// Parts implements feature.Feature.
func (s *Surface) Parts() feature.Parts {
	return feature.Parts{
		API: []api.Route{s.qrRoute()},
		Routes: []feature.Route{
			{Method: http.MethodPost, Path: "/_/collect", Handle: s.collect},
			{
				Method: http.MethodGet, Path: "/.well-known/apple-app-site-association",
				Handle: s.associations(associations.Apple),
			},
			{
				Method: http.MethodGet, Path: "/.well-known/assetlinks.json",
				Handle: s.associations(associations.Android),
			},
			{Method: http.MethodGet, Path: "/robots.txt", Handle: serveRobots},
		},
		Fallback: s.serveLink, // a link's URL depends on its host
	}
}

// Dropped counts the taps that were redirected since the start, and could not be stored.
func (s *Surface) Dropped() int64 { return s.dropped.Load() }
