package links

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/storage/links"
)

// App is an app as the API shows it.
type App struct {
	ID string `json:"id"`
	links.AppSettings
	HasMetaKey bool `json:"has_meta_decryption_key"`
}

// AppChange is what an app can be given.
type AppChange struct {
	links.AppSettings
	metaKey
	olderFraudSwitch
}

func (s *Service) appRoutes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "apps", Access: api.ServerKey,
		Summary: "List apps, oldest first", Response: api.List[App]{}, Handle: s.listApps,
	}, {
		Method: http.MethodPost, Path: "apps", Access: api.ServerKey, Summary: "Create an app",
		Request: AppChange{}, Response: App{}, Statuses: []int{http.StatusCreated}, Idempotent: true,
		Handle: savingApp(s.commands.CreateApp),
	}, {
		Method: http.MethodPut, Path: "apps/:id", Access: api.ServerKey,
		Summary: "Change an app", Request: AppChange{}, Response: App{},
		Handle: savingApp(s.commands.UpdateApp),
	}}
}

func savingApp(save core.Command[change.Change, links.App]) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		// A key that is replaced is never shown again.
		if _, named := call.Fields[metaKeyField]; named {
			if err := call.Require(api.AccountKey); err != nil {
				return nil, err
			}
		}
		app, err := save(call.Context(), call.Change(call.Param("id")))
		return showApp(app), err
	}
}

func (s *Service) listApps(call *api.Call) (any, error) {
	stored, err := links.Apps(call.Holding(s.replica.DB.Reader(call.Context())), call.Account.ID)
	return api.List[App]{Data: api.ShowAll(stored, showApp)}, err
}

func showApp(app links.App) App {
	app.AndroidFingerprints = append([]string{}, app.AndroidFingerprints...)
	app.FraudBlockRules = append([]string{}, app.FraudBlockRules...)
	return App{app.ID, app.AppSettings, app.SealedMetaKey != nil}
}
