// Package revenue takes the stores' notifications, and changes an app's
// notification URLs and an account's currency for the API and the dashboard alike.
package revenue

import (
	"net/http"

	"tapline/node/api"
	"tapline/node/appstore"
	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/manage"
	"tapline/node/playstore"
	"tapline/storage/stores"
)

// Service holds the commands, which can be called on any node.
type Service struct {
	// SetCurrency takes a Currency. The totals follow within moments.
	SetCurrency decide.Command[manage.Change, Currency]

	core           *core.Core
	apple          appstore.Verifier
	google         *playstore.Verifier
	changeEndpoint decide.Command[endpointChange, struct{}]
	deliver        decide.Command[delivery, stores.Outcome]
}

// New defines the commands.
func New(c *core.Core) *Service {
	return &Service{
		SetCurrency:    decide.Define(c.Cluster, "settings.currency", setCurrency),
		changeEndpoint: decide.Define(c.Cluster, "stores.change_endpoint", changeEndpoint),
		deliver:        decide.Define(c.Cluster, "stores.deliver", deliver),

		core: c, apple: appstore.Verifier{Roots: c.Settings.Outside.AppleRoots}, google: &playstore.Verifier{KeysURL: c.Settings.Outside.GoogleCertsURL},
	}
}

// Routes returns the package's part of the API.
func (s *Service) Routes() []api.Route {
	const path = "apps/:id/store-notifications"
	show := func(call *api.Call) (any, error) {
		return s.Notifications(s.core.DB.Reader(call.Context()), call.Account.ID, call.Param("id"))
	}
	change := func(action Action) func(*api.Call) (any, error) {
		return func(call *api.Call) (any, error) {
			if err := s.Change(call.Context(), action, manage.Change{Actor: call.Actor(), Key: call.Param("id"), Fields: call.Fields}); err != nil {
				return nil, err
			}
			return show(call)
		}
	}
	return []api.Route{{
		Method: http.MethodGet, Path: path, Access: api.AccountKey, Summary: "Show an app's store URLs and last notifications", Response: Notifications{},
		Handle: func(call *api.Call) (any, error) {
			if err := s.core.Cluster.CatchUp(call.Context()); err != nil {
				return nil, err
			}
			return show(call)
		},
	}, {
		Method: http.MethodPut, Path: path, Access: api.AccountKey, Summary: "Switch store notifications on, or change Play's service account",
		Request: Settings{}, Response: Notifications{}, Handle: change(Enable),
	}, {
		Method: http.MethodPost, Path: path + "/rotate", Access: api.AccountKey, Summary: "Replace an app's store URLs",
		Response: Notifications{}, Handle: change(Rotate),
	}, {
		Method: http.MethodDelete, Path: path, Access: api.AccountKey, Summary: "Switch store notifications off",
		Response: Notifications{}, Handle: change(Disable),
	}, {
		Method: http.MethodPost, Path: applePath + ":token", Access: api.Public, Summary: "Take an App Store server notification",
		Request: AppleRequest{}, Response: Receipt{}, Handle: s.receiver(s.readApple),
	}, {
		Method: http.MethodPost, Path: playPath + ":token", Access: api.Public, Summary: "Take a Google Play notification from Pub/Sub",
		Request: PlayRequest{}, Response: Receipt{}, Handle: s.receiver(s.readPlay),
	}, {
		Method: http.MethodGet, Path: "settings/currency", Access: api.AccountKey, Summary: "Show the currency of revenue totals", Response: Currency{},
		Handle: func(call *api.Call) (any, error) { return Currency{call.Account.Currency}, nil },
	}, {
		Method: http.MethodPut, Path: "settings/currency", Access: api.AccountKey, Summary: "Change the currency, and convert all revenue",
		Request: Currency{}, Response: Currency{},
		Handle: func(call *api.Call) (any, error) {
			return s.SetCurrency(call.Context(), manage.Change{Actor: call.Actor(), Fields: call.Fields})
		},
	}}
}
