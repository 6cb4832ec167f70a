// Package domains lets an account serve its links on host names of its own: it
// checks their DNS, gets their certificates, and ends them after their grace.
package domains

import (
	"context"
	"net/http"
	"time"

	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/fields"
	"tapline/node/manage"
	"tapline/node/refusal"
	"tapline/node/secret"
	"tapline/storage"
	"tapline/storage/domains"
)

// A check, with its wait for Fly's rate limit, takes at most this long.
const checkTimeout = 20 * time.Second

var errNotConfigured = refusal.New(http.StatusConflict, "not_configured",
	"This Tapline offers no custom domains. Its operator can set CUSTOM_DOMAIN_TARGET or FLY_API_TOKEN")

// Service changes domains, from any node. A change's Key is a domain's id.
type Service struct {
	Remove, Restore, MakeCanonical decide.Command[manage.Change, domains.Domain]

	core     *core.Core
	dns      resolver
	fly      *fly // nil where a proxy gets the certificates, and asks first
	add      decide.Command[newDomain, domains.Domain]
	note     decide.Command[observation, domains.Domain]
	prompted chan string // host names
}

// New defines the commands, and tells c.Hosts of the domains.
func New(c *core.Core) *Service {
	c.Hosts.ReadCustom = (&directory{core: c}).current
	return &Service{
		Remove:        decide.Define(c.Cluster, "domains.remove", onDomain(remove)),
		Restore:       decide.Define(c.Cluster, "domains.restore", onDomain(restore)),
		MakeCanonical: decide.Define(c.Cluster, "domains.make_canonical", onDomain(makeCanonical)),
		add:           decide.Define(c.Cluster, "domains.add", add),
		note:          decide.Define(c.Cluster, "domains.note", note),

		core: c, dns: newResolver(c.Settings.Domains.CustomDomainDNS), fly: newFly(c.Settings), prompted: make(chan string, 64),
	}
}

// Offered reports whether the operator has set custom domains up.
func (s *Service) Offered() bool { return s.fly != nil || s.target() != "" }

func (s *Service) target() string { return s.core.Settings.Domains.CustomDomainTarget }

// DomainRequest describes a new domain.
type DomainRequest struct {
	Hostname string `json:"hostname" openapi:"required"`
}

// Add takes the fields of a DomainRequest, and makes the domain's first check.
func (s *Service) Add(ctx context.Context, change manage.Change) (domains.Domain, error) {
	if !s.Offered() {
		return domains.Domain{}, errNotConfigured
	}
	var check fields.Check
	hostname := s.checkHostname(&check, fields.Strict[DomainRequest](&check, change.Fields).Hostname)
	if err := check.Err(); err != nil {
		return domains.Domain{}, err
	}
	request := newDomain{Actor: change.Actor, Hostname: hostname}
	if s.fly == nil { // Fly names its own
		request.Records = []domains.DNSRecord{
			{Purpose: ownership, Type: "TXT", Name: proofPrefix + hostname, Value: secret.RandomHex(16)},
			{Purpose: routing, Type: "CNAME", Name: hostname, Value: s.target()},
		}
	}
	added, err := s.add(ctx, request)
	if err != nil {
		return added, err
	}
	if checked, err := s.note(ctx, s.observe(ctx, added)); err == nil { // if not, the job makes up for it
		return checked, nil
	}
	return added, nil
}

// Check looks at a domain's DNS and certificate now.
func (s *Service) Check(ctx context.Context, change manage.Change) (domains.Domain, error) {
	d, err := core.Confirmed(ctx, s.core, func(q storage.Querier) (domains.Domain, error) {
		return domains.ByID(q, change.Actor.AccountID, change.Key)
	})
	switch {
	case err != nil:
		return d, missing(err)
	case !s.Offered():
		return d, errNotConfigured
	case d.Status == domains.Failed || d.RemovedAt != 0:
		return d, nil
	}
	return s.note(ctx, s.observe(ctx, d))
}

func missing(err error) error { return refusal.IfMissing(err, "Domain not found") }
