// Package partners shares the figures of one tag with an influencer or an agency, who needs no login.
package partners

import (
	"net/netip"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/ui"
	"tapline/node/reports"
	"tapline/storage/partners"
)

// In a minute, on one node.
const (
	visitsPerAddress = 60
	visitsPerPage    = 120
)

// Service can be called on any node.
type Service struct {
	replica *core.Replica
	hosts   *hosts.Hosts
	reports *reports.Reporter

	add       core.Command[addition, partners.Page]
	revoke    core.Command[change.Change, partners.Page]
	byAddress ui.Limit[netip.Prefix]
	byPage    ui.Limit[string]
}

// New defines the commands.
func New(replica *core.Replica, names *hosts.Hosts, reporter *reports.Reporter) *Service {
	return &Service{
		replica: replica, hosts: names, reports: reporter,
		add:       core.Define(replica.Cluster, "partner_pages.create", add),
		revoke:    core.Define(replica.Cluster, "partner_pages.revoke", revoke),
		byAddress: ui.PerMinute[netip.Prefix](visitsPerAddress), byPage: ui.PerMinute[string](visitsPerPage),
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{Tables: partners.Retention, API: s.routes(), Pages: append(s.settingsPages(), s.sharedPages()...), Assets: files}
}
