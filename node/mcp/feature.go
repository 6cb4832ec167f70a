// Package mcp serves the Model Context Protocol. Most of its tools relay a route
// of the API.
package mcp

import (
	"log/slog"
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/auth"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/reports"
	"tapline/storage"
)

// Server keeps no sessions, so any node can answer any message.
type Server struct {
	db      *storage.DB
	hosts   *hosts.Hosts
	issuer  *auth.Issuer
	api     *api.API
	relayed []api.Route
	reports *reports.Reporter
	version string
	log     *slog.Logger
}

// New takes the API that admits its callers, and the routes that its tools relay.
func New(
	db *storage.DB, names *hosts.Hosts, issuer *auth.Issuer, admitter *api.API, relayed []api.Route,
	reporter *reports.Reporter, version string, log *slog.Logger,
) *Server {
	return &Server{db, names, issuer, admitter, relayed, reporter, version, log}
}

// Parts implements feature.Feature.
func (s *Server) Parts() (parts feature.Parts) {
	handler := s.handler()
	for _, method := range []string{http.MethodPost, http.MethodGet, http.MethodDelete} {
		parts.Routes = append(parts.Routes, feature.Route{
			Method: method, Path: endpoint, Handle: handler, YieldsToLinks: true,
		})
	}
	return parts
}
