// Package imports brings links and history in, from a file or from a running
// DecTog, and writes links out again.
package imports

import (
	"tapline/node/frame/auth"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/links"
	storedlinks "tapline/storage/links"
)

// Importer is shared by the command line and the dashboard.
type Importer struct {
	commands *links.Imports
	replica  *core.Replica
	hosts    *hosts.Hosts
	issuer   *auth.Issuer
	streams  []stream
}

// New defines the commands.
func New(replica *core.Replica, names *hosts.Hosts, issuer *auth.Issuer) *Importer {
	return &Importer{
		commands: links.NewImports(replica.Cluster), streams: newStreams(replica.Cluster),
		replica: replica, hosts: names, issuer: issuer,
	}
}

// Parts implements feature.Feature.
func (im *Importer) Parts() feature.Parts {
	return feature.Parts{Tables: storedlinks.ImportRetention, Pages: im.pages(), Assets: files, Admin: im.operations()}
}
