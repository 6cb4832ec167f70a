package linkapi

import (
	"net/http"

	"tapline/node/api"
	"tapline/storage/apps"
)

// App is an app as the API shows it.
type App struct {
	ID string `json:"id"`
	apps.Settings
}

func (h handlers) appRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "apps", Access: api.AccountKey, Summary: "List apps, oldest first", Response: List[App]{}, Handle: h.listApps,
	}, {
		Method: http.MethodPost, Path: "apps", Access: api.AccountKey, Summary: "Create an app",
		Request: apps.Settings{}, Response: App{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) {
			app, err := h.manage.CreateApp(call.Context(), change(call, ""))
			return showApp(app), err
		},
	}, {
		Method: http.MethodPut, Path: "apps/:id", Access: api.AccountKey, Summary: "Change an app", Request: apps.Settings{}, Response: App{},
		Handle: func(call *api.Call) (any, error) {
			app, err := h.manage.UpdateApp(call.Context(), change(call, "id"))
			return showApp(app), err
		},
	}}
}

func (h handlers) listApps(call *api.Call) (any, error) {
	stored, err := apps.OfAccount(call.Holding(h.DB.Reader(call.Context())), call.Account.ID)
	return List[App]{showAll(stored, showApp)}, err
}

func showApp(app apps.App) App {
	app.AndroidFingerprints = append([]string{}, app.AndroidFingerprints...)
	app.FraudBlockRules = append([]string{}, app.FraudBlockRules...)
	return App{app.ID, app.Settings}
}
