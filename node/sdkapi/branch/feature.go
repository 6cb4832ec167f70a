// Package branch answers Branch's mobile SDKs under /branch. Each call is translated
// onto routes of the API, and their answers back; nothing is decided here.
//
// The protocol was read from the source of the versions that branchsdk names.
package branch

import (
	"net/http"

	"tapline/node/decisions/branchsdk"
	"tapline/node/frame/api"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
)

// Service answers Branch's SDKs.
type Service struct {
	replica *core.Replica
	hosts   *hosts.Hosts
	share   Sharer
	api     *api.API
	targets map[string]api.Route // by method and path, as in "POST events"
}

// New takes the routes of the API that calls are translated onto.
func New(replica *core.Replica, names *hosts.Hosts, frame *api.API, targets []api.Route, share Sharer) *Service {
	s := &Service{replica: replica, hosts: names, share: share, api: frame, targets: map[string]api.Route{}}
	for _, route := range targets {
		s.targets[route.Method+" "+route.Path] = route
	}
	return s
}

// Parts implements feature.Feature. It takes every path under /branch, so that every failure has Branch's shape.
func (s *Service) Parts() (parts feature.Parts) {
	serve := s.handler(s.routes())
	for _, method := range []string{
		http.MethodPost, http.MethodGet, http.MethodPut, http.MethodPatch, http.MethodDelete, http.MethodOptions,
	} {
		parts.Routes = append(parts.Routes, feature.Route{
			Method: method, Path: branchsdk.Prefix + "/*path", Handle: serve,
			YieldsToLinks: method == http.MethodGet, // a link named branch may forward its path
		})
	}
	for _, path := range []string{"/v1/install", "/v1/open"} {
		parts.Routes = append(parts.Routes, feature.Route{Method: http.MethodPost, Path: path, Handle: s.missingPrefix})
	}
	return parts
}

// routes are all POSTs, by their paths under /branch.
func (s *Service) routes() map[string]route {
	return map[string]route{
		"/v1/url":            {access: api.SDK, handle: s.createLink},
		"/v1/qr-code":        {access: api.SDK, handle: s.drawCode},
		"/v1/install":        {access: api.SDK, handle: s.install},
		"/v1/open":           {access: api.SDK, handle: s.open},
		"/v2/event/standard": {access: api.SDK, handle: s.event, maxBytes: maxEventBytes, keep: true},
		"/v2/event/custom":   {access: api.SDK, handle: s.event, maxBytes: maxEventBytes, keep: true},
		"/v1/cpid/latd":      {access: api.SDK, handle: s.lastTouch},
	}
}
