// Package webhooks manages an account's webhooks and data destinations, for the API
// and the dashboard alike, and sends their deliveries.
package webhooks

import (
	"context"
	"log/slog"
	"net/netip"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/mail"
	"tapline/node/frame/secret"
	"tapline/node/frame/web/ratelimit"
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

	createDestination, updateDestination core.Command[destinationChange, webhooks.Receiver]
	removeDestination                    core.Command[change.Change, webhooks.Receiver]
	fetches                              *ratelimit.Limiter[netip.Prefix]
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
			log: log, batchRows: batchRows, settings: s,
			client: newClient(s.WebhookTimeout, s.WebhookAllowPrivate), serviceClient: newClient(s.WebhookTimeout, true),
			record: core.Define(replica.Cluster, "webhooks.record", recordAttempt), inFlight: map[string][]string{},
		},
		create: core.Define(replica.Cluster, "webhooks.create", create),
		rotate: core.Define(replica.Cluster, "webhooks.rotate", rotate),
		update: core.Define(replica.Cluster, "webhooks.update", update),
		remove: core.Define(replica.Cluster, "webhooks.delete", remove),

		createDestination: core.Define(replica.Cluster, "destinations.create", createDestination),
		updateDestination: core.Define(replica.Cluster, "destinations.update", updateDestination),
		removeDestination: core.Define(replica.Cluster, "destinations.delete", removeDestination),
		fetches:           ratelimit.New[netip.Prefix](fetchesPerMinute),
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	p := &pages{s}
	return feature.Parts{
		Tables:  webhooks.Retention,
		API:     append(s.routes(), s.destinationRoutes()...),
		Pages:   append(p.routes(), p.destinationRoutes()...),
		Backlog: []backlog.Handler{webhooks.LogDeletion.Handle(webhooks.DeleteLog)},
		Jobs:    s.sender.jobs(),
		Loops:   []func(context.Context){s.sender.monitor},
	}
}
