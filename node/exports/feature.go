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
	replica  *core.Replica
	hosts    *hosts.Hosts
	linkKey  []byte // signs the links to files
	reporter *reports.Analytics
	settings settings.Webhooks
	writer   *FileWriter
	begin    core.Command[request, *exports.Job]
	discard  core.Command[change.Change, exports.Job]
}

// New defines the commands.
func New(
	replica *core.Replica, names *hosts.Hosts, clusterSecret secret.Secret, reporter *reports.Analytics,
	s settings.Webhooks, log *slog.Logger,
) *Service {
	return &Service{
		replica: replica, hosts: names, linkKey: clusterSecret.Key("export links"), reporter: reporter, settings: s,
		writer:  &FileWriter{DB: replica.DB, Leadership: replica.Cluster, Now: replica.Now, Log: log},
		begin:   core.Define(replica.Cluster, "exports.begin", begin),
		discard: core.Define(replica.Cluster, "exports.discard", discard),
	}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables: exports.Retention,
		API:    s.Routes(),
		Pages:  (&pages{s}).routes(),
		Jobs:   []jobs.Job{s.writer.Job()},
		Loops:  []func(context.Context){s.writer.Monitor},
	}
}
