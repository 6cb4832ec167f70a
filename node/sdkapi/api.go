package sdkapi

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/storage/consents"
)

// Routes returns the feature's part of the API.
func (s *Service) Routes() []api.Route {
	return []api.Route{{
		Method: http.MethodPost, Path: "open", Access: api.SDK, OnlyReads: recordsNothing,
		Summary: "Report the URL that opened the app, and get what to show",
		Request: OpenedURL{}, Response: Opened{}, Handle: s.openURL,
	}, {
		Method: http.MethodPost, Path: "clicks", Access: api.SDK, Summary: "Report that a link opened the app",
		Request: clickRequest{}, Lenient: true, Response: ClickReceipt{}, Handle: s.click,
	}, {
		Method: http.MethodPost, Path: "app-installs", Access: api.SDK,
		Summary: "Report a first launch, and get its verdict",
		Request: installRequest{}, Lenient: true, Response: Verdict{}, Handle: s.install,
	}, {
		Method: http.MethodPost, Path: "app-installs/:id/claim", Access: api.SDK,
		Summary: "Bring a signal that came after the first launch",
		Request: claimRequest{}, Response: ClaimVerdict{}, Handle: s.claim,
	}, {
		Method: http.MethodGet, Path: "attribution", Access: api.SDK, Summary: "Read an install's verdict again",
		Query: []api.Parameter{
			{Name: "install_id", Description: "The install_id from the first launch's verdict. Send this or device_id."},
			{
				Name:        "device_id",
				Description: "Without install_id: the device's newest credited install, else its newest.",
			},
		},
		Response: Attribution{}, Handle: s.attribution,
	}, {
		Method: http.MethodPost, Path: "events", Access: api.SDK, Summary: "Report up to 100 events",
		Request: BatchRequest{}, Lenient: true, Response: Receipt{}, Handle: s.events,
	}, {
		Method: http.MethodPost, Path: "app-opens", Access: api.SDK, Summary: "Report that a link opened the app",
		Request: OpenRequest{}, Response: Acknowledgement{}, Handle: s.open,
	}, {
		Method: http.MethodPost, Path: "device-ping", Access: api.SDK, Summary: "Report that the app was used today",
		Request: PingRequest{}, Response: Acknowledgement{}, Handle: s.ping,
	}, {
		Method: http.MethodPost, Path: "consent", Access: api.SDK,
		Summary: "State whether a person's data may go to ad networks and analytics services",
		Request: ConsentRequest{}, Response: consents.Consent{}, Handle: s.consent,
	}}
}

func recordsNothing(call *api.Call) bool { return string(call.Fields["record"]) == "false" }
