// Package eventapi is the API's routes for what people do in an app: events,
// opens and pings. Each is checked here, and stored later by the primary.
package eventapi

import (
	"net/http"

	"tapline/node/api"
	"tapline/node/core"
)

type handlers struct{ *core.Core }

// Routes returns the package's part of the API.
func Routes(c *core.Core) []api.Route {
	h := handlers{c}
	return []api.Route{{
		Method: http.MethodPost, Path: "events", Access: api.SDK, Summary: "Report up to 100 events",
		Request: BatchRequest{}, Lenient: true, Response: Receipt{}, Handle: h.events,
	}, {
		Method: http.MethodPost, Path: "app-opens", Access: api.SDK, Summary: "Report that a link opened the app",
		Request: OpenRequest{}, Response: Acknowledgement{}, Handle: h.open,
	}, {
		Method: http.MethodPost, Path: "device-ping", Access: api.SDK, Summary: "Report that the app was used today",
		Request: PingRequest{}, Response: Acknowledgement{}, Handle: h.ping,
	}}
}
