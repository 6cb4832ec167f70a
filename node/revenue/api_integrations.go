package revenue

import (
	"net/http"
	"slices"

	"tapline/node/frame/api"
	"tapline/storage"
)

func (s *Service) integrationRoutes() []api.Route {
	return slices.Concat(
		managingRoutes(s, revenueCat, "RevenueCat", struct{}{}, s.revenueCatOf),
		managingRoutes(s, stripe, "Stripe", StripeSettings{}, s.stripeOf),
		[]api.Route{{
			Method: http.MethodPost, Path: receivingPath(revenueCat) + ":token", Access: api.Public,
			Summary: "Take a RevenueCat webhook", Request: WebhookOfRevenueCat{}, Response: Receipt{},
			Handle: s.billingReceiver(revenueCatSender),
		}, {
			Method: http.MethodPost, Path: receivingPath(stripe) + ":token", Access: api.Public,
			Summary: "Take a Stripe event", Request: WebhookOfStripe{}, Response: Receipt{},
			Handle: s.billingReceiver(stripeSender),
		}},
	)
}

func managingRoutes[Shown any](
	s *Service, provider storage.Text, name string, settings any, describe func(storage.Querier, int64) (Shown, error),
) []api.Route {
	var response Shown
	path := integrationPath(provider)
	show := func(call *api.Call) (any, error) {
		if err := s.replica.Cluster.CatchUp(call.Context()); err != nil {
			return nil, err
		}
		return describe(s.replica.DB.Reader(call.Context()), call.Account.ID)
	}
	asked := func(action Action) func(*api.Call) (any, error) {
		return func(call *api.Call) (any, error) {
			if err := s.askIntegration(call.Context(), provider, action, call.Change("")); err != nil {
				return nil, err
			}
			return show(call)
		}
	}
	return []api.Route{{
		Method: http.MethodGet, Path: path, Access: api.AccountKey,
		Summary: "Show the URL for " + name + ", and its last deliveries", Response: response, Handle: show,
	}, {
		Method: http.MethodPut, Path: path, Access: api.AccountKey,
		Summary: "Make a URL for " + name + ", or keep the one that there is",
		Request: settings, Response: response, Handle: asked(Enable),
	}, {
		Method: http.MethodPost, Path: path + "/rotate", Access: api.AccountKey,
		Summary: "Replace the URL for " + name, Response: response, Handle: asked(Rotate),
	}, {
		Method: http.MethodDelete, Path: path, Access: api.AccountKey,
		Summary: "End the URL for " + name, Response: response, Handle: asked(Disable),
	}}
}
