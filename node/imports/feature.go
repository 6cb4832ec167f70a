// Package imports brings links and history in, from a file or from a running
// DecTog or AdTo, and writes links out again.
package imports

import (
	"log/slog"

	"tapline/node/frame/auth"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/links"
	storedlinks "tapline/storage/links"
)

// Importer is shared by the command line, the API and the dashboard.
type Importer struct {
	commands *links.Imports
	replica  *core.Replica
	hosts    *hosts.Hosts
	issuer   *auth.Issuer
	log      *slog.Logger
	streams  []stream

	adoptSiteKey SiteKeyAdopter
}

// New defines the commands.
func New(
	replica *core.Replica, names *hosts.Hosts, issuer *auth.Issuer, adoptSiteKey SiteKeyAdopter, log *slog.Logger,
) *Importer {
	return &Importer{
		commands: links.NewImports(replica.Cluster), streams: newStreams(replica.Cluster),
		replica: replica, hosts: names, issuer: issuer, adoptSiteKey: adoptSiteKey, log: log,
	}
}

// Parts implements feature.Feature.
func (im *Importer) Parts() feature.Parts {
	return feature.Parts{
		Tables: storedlinks.ImportRetention, API: im.routes(), Pages: im.pages(), Assets: files, Admin: im.operations(),
	}
}
