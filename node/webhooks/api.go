package webhooks

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/webhooks"
)

var logLimit = fields.Limit{Usual: 50, Most: 200}

// WebhookList is an account's webhooks, and what they can take.
type WebhookList struct {
	Data          []webhooks.Webhook `json:"data"`
	Events        []webhooks.Event   `json:"events"`
	DefaultEvents []webhooks.Event   `json:"default_events"`
}

// WebhookInput is the body that creates or changes a webhook.
type WebhookInput webhooks.Settings

// WebhookDeleted answers a delete.
type WebhookDeleted struct {
	Deleted bool `json:"deleted"`
}

// DeliveryLog is a webhook's newest deliveries.
type DeliveryLog struct {
	Data []webhooks.Delivery `json:"data"`
}

func (s *Service) routes() []api.Route {
	return readByServers([]api.Route{{
		Method: http.MethodGet, Path: "webhooks", Summary: "List webhooks", Response: WebhookList{},
		Handle: s.listWebhooks,
	}, {
		Method: http.MethodPost, Path: "webhooks", Summary: "Create a webhook, and see its secret once",
		Request: WebhookInput{}, Response: Revealed{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) {
			return s.createWithSecret(call.Context(), call.Change(call.Param("id")))
		},
	}, {
		Method: http.MethodPut, Path: "webhooks/:id", Summary: "Change a webhook",
		Request: WebhookInput{}, Response: webhooks.Webhook{},
		Handle: func(call *api.Call) (any, error) { return s.update(call.Context(), call.Change(call.Param("id"))) },
	}, {
		Method: http.MethodDelete, Path: "webhooks/:id",
		Summary: "Delete a webhook and its log", Response: WebhookDeleted{},
		Handle: func(call *api.Call) (any, error) {
			_, err := s.remove(call.Context(), call.Change(call.Param("id")))
			return WebhookDeleted{true}, err
		},
	}, {
		Method: http.MethodPost, Path: "webhooks/:id/rotate-secret",
		Summary: "Replace a webhook's secret", Response: Revealed{},
		Handle: func(call *api.Call) (any, error) {
			return s.rotateSecret(call.Context(), call.Change(call.Param("id")))
		},
	}, {
		Method: http.MethodPost, Path: "webhooks/:id/test",
		Summary: "Send a test event, and wait for the answer", Response: webhooks.Delivery{},
		Handle: func(call *api.Call) (any, error) { return s.sendTest(call.Context(), call.Account, call.Param("id")) },
	}, {
		Method: http.MethodGet, Path: "webhooks/:id/deliveries", Summary: "List a webhook's deliveries, newest first",
		Query: []api.Parameter{api.LimitParameter(logLimit)}, Response: DeliveryLog{}, Handle: s.listDeliveries,
	}, {
		Method: http.MethodPost, Path: "webhook-deliveries/:id/resend",
		Summary: "Send a delivery once more", Response: webhooks.Delivery{},
		Handle: func(call *api.Call) (any, error) { return s.resend(call.Context(), call.Account, call.Param("id")) },
	}})
}

// readByServers keeps changes for the account key: what a server key made or turned would go on sending after the key was revoked.
func readByServers(routes []api.Route) []api.Route {
	for i := range routes {
		routes[i].Access = api.AccountKey
		if routes[i].Method == http.MethodGet {
			routes[i].Access = api.ServerKey
		}
	}
	return routes
}

func (s *Service) listWebhooks(call *api.Call) (any, error) {
	hooks, err := webhooks.OfAccount(s.replica.DB.Reader(call.Context()), call.Account.ID)
	if call.Require(api.AccountKey) != nil {
		for i := range hooks {
			hooks[i].URL = storage.Text(hooks[i].Origin())
		}
	}
	return WebhookList{hooks, webhooks.Events, webhooks.DefaultEvents}, err
}

func (s *Service) listDeliveries(call *api.Call) (any, error) {
	limit, _, err := call.Paging(logLimit)
	if err != nil {
		return nil, err
	}
	log, err := s.deliveries(call.Context(), call.Account, call.Param("id"), limit, 0)
	return DeliveryLog{log}, err
}
