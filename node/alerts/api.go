package alerts

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/alerts"
)

var pastLimit = fields.Limit{Usual: 50, Most: 1000}

// AccountAlerts is what is wrong now, and what was.
type AccountAlerts struct {
	Open []alerts.Alert `json:"open" jsonschema:"Every open alert, newest first."`
	Past []alerts.Alert `json:"past" jsonschema:"The newest of those that have cleared, up to limit. They are kept for 180 days."`
}

// AlertSettingsInput changes what it names. Null brings back the default.
type AlertSettingsInput AlertSettings

// Choices lists the kinds for the API's document.
func (AlertSettingsInput) Choices() map[string][]string { return AlertSettings{}.Choices() }

// The settings name the team, and a server key that could turn alerts off could hide its own misuse.
func (s *Service) routes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "alerts", Access: api.ServerKey, Summary: "List open and past alerts",
		Query: []api.Parameter{api.LimitParameter(pastLimit)}, Response: AccountAlerts{}, Handle: s.list,
	}, {
		Method: http.MethodPost, Path: "alerts/:id/expected", Access: api.AccountKey,
		Summary: "Close an alert about a figure, and take its new level as usual", Response: alerts.Alert{},
		Handle: func(call *api.Call) (any, error) { return s.expect(call.Context(), call.Change(call.Param("id"))) },
	}, {
		Method: http.MethodPost, Path: "alerts/test", Access: api.AccountKey,
		Summary: "Send a test alert by mail and as alert.raised", Response: alerts.Alert{},
		Handle: func(call *api.Call) (any, error) { return s.test(call.Context(), call.Change("")) },
	}, {
		Method: http.MethodGet, Path: "settings/alerts", Access: api.AccountKey,
		Summary: "See which alerts are on, and who gets their mail", Response: AlertSettings{},
		Handle: func(call *api.Call) (any, error) {
			return settingsOf(s.replica.DB.Reader(call.Context()), call.Account)
		},
	}, {
		Method: http.MethodPut, Path: "settings/alerts", Access: api.AccountKey,
		Summary: "Choose the alerts, and who gets their mail", Request: AlertSettingsInput{}, Response: AlertSettings{},
		Handle: func(call *api.Call) (any, error) { return s.configure(call.Context(), call.Change("")) },
	}}
}

func (s *Service) list(call *api.Call) (any, error) {
	limit, _, err := call.Paging(pastLimit)
	if err != nil {
		return nil, err
	}
	var list AccountAlerts
	err = s.replica.DB.View(call.Context(), func(q storage.Querier) (err error) {
		if list.Open, err = alerts.Open(q, call.Account.ID); err == nil {
			list.Past, err = alerts.Past(q, call.Account.ID, limit, 0)
		}
		return err
	})
	return list, err
}
