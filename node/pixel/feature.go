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
	replica  *core.Replica
	hosts    *hosts.Hosts
	sdk      *sdkapi.Service
	requests *ratelimit.Limiter[netip.Prefix]

	createKey, adoptKey, updateKey, revokeKey core.Command[change.Change, accounts.SiteKey]
}

// New defines the commands.
func New(replica *core.Replica, names *hosts.Hosts, sdk *sdkapi.Service, requestsPerMinute int) *Service {
	return &Service{
		createKey: core.Define(replica.Cluster, "site_keys.create", createKey),
		adoptKey:  core.Define(replica.Cluster, "site_keys.adopt", adoptKey),
		updateKey: core.Define(replica.Cluster, "site_keys.update", updateKey),
		revokeKey: core.Define(replica.Cluster, "site_keys.revoke", revokeKey),

		replica: replica, hosts: names, sdk: sdk, requests: ratelimit.New[netip.Prefix](requestsPerMinute),
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables: accounts.SiteKeyRetention,
		API:    s.routes(),
		Pages:  s.pages(),
		Routes: []feature.Route{
			{Method: http.MethodGet, Path: scriptPath, Handle: serveScript, YieldsToLinks: true},
			{Method: http.MethodGet, Path: adToScriptPath, Handle: serveScript, YieldsToLinks: true},
		},
	}
}
