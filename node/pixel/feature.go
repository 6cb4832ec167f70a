// Package pixel is dectog.js, which reports a website's events: the script, its
// two routes, and the site keys that admit it.
package pixel

import (
	"net/http"
	"net/netip"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/web/ratelimit"
	"tapline/node/sdkapi"
	"tapline/storage/accounts"
)

// Service changes site keys, from any node, and takes websites' events.
type Service struct {
	CreateKey, UpdateKey, RevokeKey core.Command[change.Change, accounts.SiteKey]

	replica  *core.Replica
	hosts    *hosts.Hosts
	sdk      *sdkapi.Service
	requests *ratelimit.Limiter[netip.Prefix]
}

// New defines the commands.
func New(replica *core.Replica, names *hosts.Hosts, sdk *sdkapi.Service, requestsPerMinute int) *Service {
	return &Service{
		CreateKey: core.Define(replica.Cluster, "site_keys.create", createKey),
		UpdateKey: core.Define(replica.Cluster, "site_keys.update", updateKey),
		RevokeKey: core.Define(replica.Cluster, "site_keys.revoke", revokeKey),

		replica: replica, hosts: names, sdk: sdk, requests: ratelimit.New[netip.Prefix](requestsPerMinute),
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables: accounts.SiteKeyRetention,
		API:    s.Routes(),
		Pages:  Pages(s),
		Routes: []feature.Route{{Method: http.MethodGet, Path: ScriptPath, Handle: ServeScript, YieldsToLinks: true}},
	}
}
