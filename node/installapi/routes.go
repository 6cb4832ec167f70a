// Package installapi is the API's routes for SDK clicks, installs and their verdicts.
package installapi

import (
	"net/http"

	"tapline/node/api"
	"tapline/node/core"
	"tapline/node/fields"
	"tapline/node/ingest"
	"tapline/storage"
)

const maxMetadataBytes = 32 << 10

type handlers struct {
	*core.Core
	ingest *ingest.Ingest
}

// Routes returns the package's part of the API.
func Routes(c *core.Core, in *ingest.Ingest) []api.Route {
	h := handlers{c, in}
	return []api.Route{{
		Method: http.MethodPost, Path: "clicks", Access: api.SDK, Summary: "Report that a link opened the app",
		Request: clickRequest{}, Lenient: true, Response: ClickReceipt{}, Handle: h.click,
	}, {
		Method: http.MethodPost, Path: "app-installs", Access: api.SDK, Summary: "Report a first launch, and get its verdict",
		Request: installRequest{}, Lenient: true, Response: Verdict{}, Handle: h.install,
	}, {
		Method: http.MethodPost, Path: "app-installs/:id/claim", Access: api.SDK, Summary: "Bring a signal that came after the first launch",
		Request: claimRequest{}, Response: ClaimVerdict{}, Handle: h.claim,
	}, {
		Method: http.MethodGet, Path: "attribution", Access: api.SDK, Summary: "Read an install's verdict again",
		Query: []api.Parameter{
			{Name: "install_id", Description: "The install."},
			{Name: "device_id", Description: "Without install_id: the device's newest credited install, else its newest."},
		},
		Response: Attribution{}, Handle: h.attribution,
	}}
}

// bounded drops metadata that is too large or too deep, rather than lose the report.
func bounded(metadata storage.JSON) storage.JSON {
	if len(metadata) > maxMetadataBytes || fields.TooDeep(metadata) {
		return ""
	}
	return metadata
}
