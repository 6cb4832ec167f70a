// Package postbacks receives the copies of SKAdNetwork's and AdAttributionKit's
// postbacks that phones send, and reports them apart from every other install.
package postbacks

import (
	"tapline/cluster/outbox"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/visitor"
	"tapline/node/frame/web/ratelimit"
	"tapline/node/reports"
	"tapline/storage/postbacks"
)

// Service can be called on any node, with or without a primary.
type Service struct {
	replica  *core.Replica
	outbox   *outbox.Outbox
	hosts    *hosts.Hosts
	visitors *visitor.Resolver
	reporter *reports.Reporter

	senders  *ratelimit.Limiter[sender]
	refusals *ratelimit.Limiter[int64] // by account
}

// New takes how many postbacks a minute one address may send for one account.
func New(
	replica *core.Replica, box *outbox.Outbox, names *hosts.Hosts, visitors *visitor.Resolver, reporter *reports.Reporter, perMinute int,
) *Service {
	return &Service{
		replica: replica, outbox: box, hosts: names, visitors: visitors, reporter: reporter,
		senders: ratelimit.New[sender](perMinute), refusals: ratelimit.New[int64](countedRefusalsPerMinute),
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables:  postbacks.Retention,
		Routes:  s.receivers(),
		API:     s.routes(),
		Pages:   s.pages(),
		Records: []core.RecordHandler{arrivals.Handle(addArrivals)},
	}
}
