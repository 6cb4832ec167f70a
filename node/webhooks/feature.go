// Package webhooks manages an account's webhooks, for the API and the dashboard
// alike, and sends their deliveries.
package webhooks

import (
	"context"
	"log/slog"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/mail"
	"tapline/node/frame/secret"
	"tapline/node/settings"
	"tapline/storage/backlog"
	"tapline/storage/webhooks"
)

// Service can be called on any node.
type Service struct {
	update, remove core.Command[change.Change, webhooks.Webhook]

	replica        *core.Replica
	box            secret.Box
	sender         *sender
	create, rotate core.Command[changeWithSecret, webhooks.Webhook]
}

// New defines the commands. Old deliveries are deleted batchRows at a time.
func New(
	replica *core.Replica, names *hosts.Hosts, box secret.Box, mailer *mail.Mailer,
	s settings.Webhooks, batchRows int, log *slog.Logger,
) *Service {
	return &Service{
		replica: replica, box: box,
		sender: &sender{
			replica: replica, hosts: names, box: box, mailer: mailer,
			log: log, batchRows: batchRows, client: newClient(s),
			record: core.Define(replica.Cluster, "webhooks.record", recordAttempt), inFlight: map[string][]string{},
		},
		create: core.Define(replica.Cluster, "webhooks.create", create),
		rotate: core.Define(replica.Cluster, "webhooks.rotate", rotate),
		update: core.Define(replica.Cluster, "webhooks.update", update),
		remove: core.Define(replica.Cluster, "webhooks.delete", remove),
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables:  webhooks.Retention,
		API:     s.routes(),
		Pages:   (&pages{s}).routes(),
		Backlog: []backlog.Handler{webhooks.LogDeletion.Handle(webhooks.DeleteLog)},
		Jobs:    s.sender.jobs(),
		Loops:   []func(context.Context){s.sender.monitor},
	}
}
