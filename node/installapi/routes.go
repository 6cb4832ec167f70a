// Package installapi is the API's routes for installs and their verdicts.
package installapi

import (
	"net/http"

	"tapline/node/api"
	"tapline/node/core"
	"tapline/node/fields"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/installs"
)

// Verdict says where an install came from.
type Verdict struct {
	InstallID  string       `json:"install_id"`
	Matched    bool         `json:"matched"`
	Confidence storage.Text `json:"confidence"`
}

// Routes returns the package's part of the API.
func Routes(_ *core.Core, in *ingest.Ingest) []api.Route {
	return []api.Route{{
		Method: http.MethodPost, Path: "app-installs", Access: api.SDK, Summary: "Report a first launch, and get its verdict",
		Request: installs.Launch{}, Response: Verdict{},
		Handle: func(call *api.Call) (any, error) {
			outcome, err := in.Install(call.Context(), ingest.Launch{
				AccountID: call.Account.ID, Received: call.Received, Network: call.Network(), Report: fields.Lenient[installs.Launch](call.Fields),
			})
			return Verdict{outcome.Install.ID, outcome.Install.Matched, outcome.Install.MatchConfidence}, err
		},
	}}
}
