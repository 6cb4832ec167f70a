// Package npm serves the package tapline-sdk: this release's edition, and the earlier ones that lock files pin.
package npm

import (
	"log/slog"
	"net/http"
	"sync"

	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/storage/tarballs"
)

// Path is where the package is served.
const Path = "/sdk/tapline-sdk.tgz"

// Service can be called on any node.
type Service struct {
	replica *core.Replica
	hosts   *hosts.Hosts
	log     *slog.Logger

	keep    core.Command[edition, struct{}]
	keeping sync.Mutex
}

// New defines the command.
func New(replica *core.Replica, names *hosts.Hosts, log *slog.Logger) *Service {
	return &Service{replica: replica, hosts: names, log: log, keep: core.Define(replica.Cluster, "npm.keep", keep)}
}

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts {
	return feature.Parts{
		Tables: tarballs.Retention,
		Routes: []feature.Route{
			{Method: http.MethodGet, Path: Path, Handle: s.serveFitting, YieldsToLinks: true},
			{Method: http.MethodGet, Path: editionPath(":edition"), Handle: s.serveNamed, YieldsToLinks: true},
		},
	}
}

func editionPath(id string) string { return "/sdk/" + id + "/tapline-sdk.tgz" }
