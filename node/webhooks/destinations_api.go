package webhooks

import (
	"context"
	"net/http"
	"slices"

	"tapline/node/decisions/destinations"
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/webhooks"
)

// DataDestination is one as the API and the dashboard show it, which is never with its secret.
type DataDestination struct {
	webhooks.Receiver
	Sends          []destinations.Disclosure `json:"sends"`
	ConversionsURL storage.Text              `json:"conversions_url"`
	AdjustmentsURL storage.Text              `json:"adjustments_url"`
	BraidsURL      storage.Text              `json:"braids_url"`
}

// DataDestinationInput is the body that creates or changes one.
type DataDestinationInput struct {
	destinationSettings
	sentSecret
}

// DataDestinationKind is a service that can be added.
type DataDestinationKind struct {
	Kind          webhooks.Kind             `json:"kind"`
	Title         string                    `json:"title"`
	About         string                    `json:"about"`
	Sends         []destinations.Disclosure `json:"sends"`
	Events        []webhooks.Event          `json:"events"`
	DefaultEvents []webhooks.Event          `json:"default_events"`
}

// DataDestinationList is an account's destinations, and what it can add.
type DataDestinationList struct {
	Data  []DataDestination     `json:"data"`
	Kinds []DataDestinationKind `json:"kinds"`
}

// DataDelivery is one event for one destination.
type DataDelivery struct {
	ID             string         `json:"id"`
	EventID        string         `json:"event_id"`
	Event          webhooks.Event `json:"event"`
	Status         string         `json:"status"`
	SkippedBecause storage.Text   `json:"skipped_because"`
	Sent           storage.JSON   `json:"sent"`
	Attempt        int            `json:"attempt"`
	webhooks.Outcome
	NextAttemptAt storage.Time `json:"next_attempt_at"`
	DeliveredAt   storage.Time `json:"delivered_at"`
	CreatedAt     storage.Time `json:"created_at" openapi:"required"`
}

// DataDeliveryLog is a destination's newest deliveries.
type DataDeliveryLog struct {
	Data    []DataDelivery     `json:"data"`
	LeftOut []webhooks.LeftOut `json:"left_out"`
}

func (s *Service) destinationRoutes() []api.Route {
	shown := func(r webhooks.Receiver, err error) (any, error) {
		if err != nil {
			return nil, err
		}
		return s.show(r), nil
	}
	return slices.Concat(readByServers([]api.Route{{
		Method: http.MethodGet, Path: "destinations", Summary: "List data destinations, and what each kind is sent",
		Response: DataDestinationList{},
		Handle: func(call *api.Call) (any, error) {
			return s.listDestinations(s.replica.DB.Reader(call.Context()), call.Account.ID)
		},
	}, {
		Method: http.MethodPost, Path: "destinations", Summary: "Add a data destination",
		Request: DataDestinationInput{}, Response: DataDestination{}, Statuses: []int{http.StatusCreated},
		Handle: func(call *api.Call) (any, error) { return shown(s.addDestination(call.Context(), call.Change(""))) },
	}, {
		Method: http.MethodPut, Path: "destinations/:id", Summary: "Change a data destination",
		Request: DataDestinationInput{}, Response: DataDestination{},
		Handle: func(call *api.Call) (any, error) {
			return shown(s.changeDestination(call.Context(), call.Change(call.Param("id"))))
		},
	}, {
		Method: http.MethodDelete, Path: "destinations/:id", Summary: "Delete a data destination and its log", Response: WebhookDeleted{},
		Handle: func(call *api.Call) (any, error) {
			_, err := s.removeDestination(call.Context(), call.Change(call.Param("id")))
			return WebhookDeleted{true}, err
		},
	}, {
		Method: http.MethodPost, Path: "destinations/:id/test", Summary: "Send a data destination a test, and wait for the answer",
		Response: DataDelivery{},
		Handle: func(call *api.Call) (any, error) {
			return s.testDestination(call.Context(), call.Account, call.Param("id"))
		},
	}, {
		Method: http.MethodGet, Path: "destinations/:id/deliveries", Summary: "List a data destination's deliveries, newest first",
		Query: []api.Parameter{api.LimitParameter(logLimit)}, Response: DataDeliveryLog{}, Handle: s.listDataDeliveries,
	}}), s.fileRoutes())
}

func (s *Service) show(r webhooks.Receiver) DataDestination {
	shown := DataDestination{Receiver: r, Sends: destinations.Services[r.Kind].Sends}
	if r.Kind == webhooks.GoogleAds {
		shown.ConversionsURL, shown.AdjustmentsURL = s.fileURL(r, conversionsFile), s.fileURL(r, adjustmentsFile)
		shown.BraidsURL = s.fileURL(r, braidsFile)
	}
	return shown
}

func (s *Service) listDestinations(q storage.Querier, accountID int64) (DataDestinationList, error) {
	all, err := webhooks.Destinations(q, accountID)
	list := DataDestinationList{Data: []DataDestination{}}
	for _, r := range all {
		list.Data = append(list.Data, s.show(r))
	}
	for _, kind := range webhooks.Kinds {
		list.Kinds = append(list.Kinds, describeKind(kind))
	}
	return list, err
}

func describeKind(kind webhooks.Kind) DataDestinationKind {
	service := destinations.Services[kind]
	return DataDestinationKind{kind, service.Title, service.About, service.Sends, kind.Events(), kind.DefaultEvents()}
}

func (s *Service) listDataDeliveries(call *api.Call) (any, error) {
	limit, _, err := call.Paging(logLimit)
	if err != nil {
		return nil, err
	}
	r, err := s.destination(call.Context(), call.Account.ID, call.Param("id"))
	if err != nil {
		return nil, err
	}
	q := s.replica.DB.Reader(call.Context())
	log, err := dataDeliveries(q, r, limit, 0)
	if err != nil {
		return nil, err
	}
	leftOut, err := webhooks.LatelyLeftOut(q, r)
	return DataDeliveryLog{log, append([]webhooks.LeftOut{}, leftOut...)}, err
}

func dataDeliveries(q storage.Querier, r webhooks.Receiver, limit, offset int) ([]DataDelivery, error) {
	log, err := webhooks.Log(q, r.ID, limit, offset)
	shown := make([]DataDelivery, len(log))
	for i, d := range log {
		shown[i] = showDelivery(r, d)
	}
	return shown, err
}

func showDelivery(r webhooks.Receiver, d webhooks.Delivery) DataDelivery {
	shown := DataDelivery{
		ID: d.ID, EventID: d.EventID, Event: d.Event, Status: d.Status, Attempt: d.Attempt, Outcome: d.Outcome,
		NextAttemptAt: d.NextAttemptAt, DeliveredAt: d.DeliveredAt, CreatedAt: d.CreatedAt,
	}
	if d.Attempt > 0 && r.Kind != webhooks.GoogleAds {
		shown.Sent = d.Data
	}
	if d.Status == webhooks.Skipped {
		shown.SkippedBecause, shown.Error = d.Error, ""
	}
	return shown
}

// testDestination sends an event that is no conversion, and waits for the answer.
func (s *Service) testDestination(ctx context.Context, account accounts.Account, id string) (DataDelivery, error) {
	if err := s.replica.Cluster.CatchUp(ctx); err != nil { // the secret must be the latest
		return DataDelivery{}, err
	}
	r, err := s.destination(ctx, account.ID, id)
	if err != nil {
		return DataDelivery{}, err
	} else if r.Kind == webhooks.GoogleAds {
		return DataDelivery{}, refusal.Conflict("Google Ads is sent nothing: it fetches its files. Download one to see it")
	}
	d, err := s.sender.sendNow(ctx, account, r, webhooks.NewTest(r.Webhook, account.Username, s.replica.Now()))
	return showDelivery(r, d), refusal.IfMissing(err, noDestination)
}
