// Package alerts watches an account's figures, association files and webhooks,
// and says by mail and webhook when one goes wrong and when it is well again.
package alerts

import (
	"context"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/mail"
	"tapline/node/links"
	"tapline/storage/accounts"
	"tapline/storage/alerts"
)

// Service can be called on any node. Its jobs run on the primary.
type Service struct {
	replica           *core.Replica
	hosts             *hosts.Hosts
	mailer            *mail.Mailer
	checkFiles        func(context.Context, accounts.Account) ([]links.CheckedFile, error)
	reengagementHours int

	configure    core.Command[change.Change, AlertSettings]
	expect, test core.Command[change.Change, alerts.Alert]
}

// New defines the commands.
func New(replica *core.Replica, names *hosts.Hosts, mailer *mail.Mailer, linking *links.Service, reengagementHours int) *Service {
	s := &Service{
		replica: replica, hosts: names, mailer: mailer, checkFiles: linking.CheckAssociationFiles, reengagementHours: reengagementHours,
	}
	s.configure = core.Define(replica.Cluster, "alerts.configure", s.saveSettings)
	s.expect = core.Define(replica.Cluster, "alerts.expect", s.markExpected)
	s.test = core.Define(replica.Cluster, "alerts.test", s.addTest)
	return s
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{Tables: alerts.Retention, API: s.routes(), Pages: s.pages(), Jobs: s.jobs()}
}
