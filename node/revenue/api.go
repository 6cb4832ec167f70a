package revenue

import (
	"net/http"

	"tapline/node/frame/api"
)

func (s *Service) routes() []api.Route {
	const path = "apps/:id/store-notifications"
	show := func(call *api.Call) (any, error) {
		return s.notifications(s.replica.DB.Reader(call.Context()), call.Account.ID, call.Param("id"))
	}
	asked := func(action Action) func(*api.Call) (any, error) {
		return func(call *api.Call) (any, error) {
			if err := s.change(call.Context(), action, call.Change(call.Param("id"))); err != nil {
				return nil, err
			}
			return show(call)
		}
	}
	return []api.Route{{
		Method: http.MethodGet, Path: path, Access: api.AccountKey,
		Summary: "Show an app's store URLs and last notifications", Response: Notifications{},
		Handle: func(call *api.Call) (any, error) {
			if err := s.replica.Cluster.CatchUp(call.Context()); err != nil {
				return nil, err
			}
			return show(call)
		},
	}, {
		Method: http.MethodPut, Path: path, Access: api.AccountKey,
		Summary: "Switch store notifications on, or change Play's service account",
		Request: Settings{}, Response: Notifications{}, Handle: asked(Enable),
	}, {
		Method: http.MethodPost, Path: path + "/rotate", Access: api.AccountKey, Summary: "Replace an app's store URLs",
		Response: Notifications{}, Handle: asked(Rotate),
	}, {
		Method: http.MethodDelete, Path: path, Access: api.AccountKey, Summary: "Switch store notifications off",
		Response: Notifications{}, Handle: asked(Disable),
	}, {
		Method: http.MethodPost, Path: applePath + ":token",
		Access: api.Public, Summary: "Take an App Store server notification",
		Request: AppleRequest{}, Response: Receipt{}, Handle: s.receiver(s.readApple),
	}, {
		Method: http.MethodPost, Path: playPath + ":token", Access: api.Public,
		Summary: "Take a Google Play notification from Pub/Sub",
		Request: PlayRequest{}, Response: Receipt{}, Handle: s.receiver(s.readPlay),
	}, {
		Method: http.MethodGet, Path: "settings/currency", Access: api.ServerKey,
		Summary: "Show the currency of revenue totals", Response: Currency{},
		Handle: func(call *api.Call) (any, error) { return Currency{call.Account.Currency}, nil },
	}, {
		Method: http.MethodPut, Path: "settings/currency", Access: api.AccountKey,
		Summary: "Change the currency, and convert all revenue",
		Request: Currency{}, Response: Currency{},
		Handle: func(call *api.Call) (any, error) {
			return s.changeCurrency(call.Context(), call.Account, call.Change(""))
		},
	}}
}
