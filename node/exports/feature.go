// Package exports hands an account its rows: in pages of JSON, and as CSV for the
// API and the dashboard alike. The primary writes the files of large ones.
package exports

import (
	"context"
	"log/slog"

	"tapline/jobs"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/secret"
	"tapline/node/reports"
	"tapline/node/settings"
	"tapline/storage/exports"
)

// Service can be called on any node.
type Service struct {
	replica   *core.Replica
	hosts     *hosts.Hosts
	linkKey   []byte // signs the links to files
	analytics *reports.Analytics
	settings  settings.Webhooks
	writer    *fileWriter
	begin     core.Command[exportRequest, *exports.Job]
	discard   core.Command[change.Change, exports.Job]
}

// New defines the commands.
func New(
	replica *core.Replica, names *hosts.Hosts, clusterSecret secret.Secret, analytics *reports.Analytics,
	s settings.Webhooks, log *slog.Logger,
) *Service {
	return &Service{
		replica: replica, hosts: names, linkKey: clusterSecret.Key("export links"), analytics: analytics, settings: s,
		writer:  &fileWriter{db: replica.DB, leadership: replica.Cluster, now: replica.Now, log: log},
		begin:   core.Define(replica.Cluster, "exports.begin", begin),
		discard: core.Define(replica.Cluster, "exports.discard", discard),
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables: exports.Retention,
		API:    s.routes(),
		Pages:  (&pages{s}).routes(),
		Jobs:   []jobs.Job{s.writer.job()},
		Loops:  []func(context.Context){s.writer.monitor},
	}
}
