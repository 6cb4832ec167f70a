package domains

import (
	"context"
	"net/http"
	"time"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/links"
)

// A check, with its wait for Fly's rate limit, takes at most this long.
const checkTimeout = 20 * time.Second

var errNotConfigured = refusal.New(http.StatusConflict, "not_configured",
	"This Tapline offers no custom domains. Its operator can set CUSTOM_DOMAIN_TARGET or FLY_API_TOKEN")

// Offered reports whether the operator has set custom domains up.
func (s *Service) Offered() bool { return s.fly != nil || s.target != "" }

// DomainRequest describes a new domain.
type DomainRequest struct {
	Hostname string `json:"hostname" openapi:"required"`
}

// Add takes the fields of a DomainRequest, and makes the domain's first check.
func (s *Service) Add(ctx context.Context, asked change.Change) (links.Domain, error) {
	if !s.Offered() {
		return links.Domain{}, errNotConfigured
	}
	var check fields.Check
	hostname := s.checkHostname(&check, fields.Strict[DomainRequest](&check, asked.Fields).Hostname)
	if err := check.Err(); err != nil {
		return links.Domain{}, err
	}
	request := newDomain{Actor: asked.Actor, Hostname: hostname}
	if s.fly == nil { // Fly names its own
		request.Records = []links.DNSRecord{
			{Purpose: ownership, Type: "TXT", Name: proofPrefix + hostname, Value: secret.RandomHex(16)},
			{Purpose: routing, Type: "CNAME", Name: hostname, Value: s.target},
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
func (s *Service) Check(ctx context.Context, asked change.Change) (links.Domain, error) {
	d, err := core.Confirmed(ctx, s.replica, func(q storage.Querier) (links.Domain, error) {
		return links.DomainByID(q, asked.Actor.AccountID, asked.Key)
	})
	switch {
	case err != nil:
		return d, missing(err)
	case !s.Offered():
		return d, errNotConfigured
	case d.Status == links.DomainFailed || d.RemovedAt != 0:
		return d, nil
	}
	return s.note(ctx, s.observe(ctx, d))
}

func missing(err error) error { return refusal.IfMissing(err, "Domain not found") }
