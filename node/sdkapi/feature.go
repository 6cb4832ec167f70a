// Package sdkapi is the API that apps call: SDK clicks, installs and their
// verdicts, events, opens and pings. Each is checked here, and stored by ingest.
package sdkapi

import (
	"crypto/x509"

	"tapline/cluster/outbox"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/visitor"
	"tapline/node/ingest"
	"tapline/storage/consents"
)

// Service answers apps.
type Service struct {
	replica     *core.Replica
	outbox      *outbox.Outbox
	hosts       *hosts.Hosts
	visitors    *visitor.Resolver
	clickIDs    visitor.ClickIDs
	appleRoots  *x509.CertPool
	ingest      *ingest.Ingest
	sharedLinks SharedLinks
	state       core.Command[statement, consents.Consent]
}

// New takes nil for appleRoots to trust Apple itself.
func New(
	replica *core.Replica, box *outbox.Outbox, names *hosts.Hosts, visitors *visitor.Resolver,
	clickIDs visitor.ClickIDs, appleRoots *x509.CertPool, in *ingest.Ingest, sharedLinks SharedLinks,
) *Service {
	state := core.Define(replica.Cluster, "consents.state", stateConsent)
	return &Service{replica, box, names, visitors, clickIDs, appleRoots, in, sharedLinks, state}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{Tables: consents.Retention, API: s.Routes()}
}
