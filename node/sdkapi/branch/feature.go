// Package branch answers Branch's mobile SDKs under /branch. Each call is translated
// onto routes of the API, and their answers back; nothing is decided here.
//
// The protocol was read from the source of the versions in readVersions.
package branch

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
)

// Prefix follows the node's address in an SDK's apiUrl.
const Prefix = "/branch"

// Service answers Branch's SDKs.
type Service struct {
	replica *core.Replica
	hosts   *hosts.Hosts
	api     *api.API
	targets map[string]api.Route // by method and path, as in "POST events"
}

// New takes the routes of the API that calls are translated onto.
func New(replica *core.Replica, names *hosts.Hosts, frame *api.API, targets []api.Route) *Service {
	s := &Service{replica: replica, hosts: names, api: frame, targets: map[string]api.Route{}}
	for _, route := range targets {
		s.targets[route.Method+" "+route.Path] = route
	}
	return s
}

// Parts implements feature.Feature. It takes every path under Prefix, so that every failure has Branch's shape.
func (s *Service) Parts() (parts feature.Parts) {
	serve := s.handler(s.routes())
	for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		parts.Routes = append(parts.Routes, feature.Route{
			Method: method, Path: Prefix + "/*path", Handle: serve,
			YieldsToLinks: method == http.MethodGet, // a link named branch may forward its path
		})
	}
	return parts
}

// routes are all POSTs, by their paths under Prefix.
func (s *Service) routes() map[string]route {
	return map[string]route{}
}
