package revenue

import (
	"cmp"
	"crypto/subtle"
	"net/http"

	"tapline/node/decisions/billing"
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/revenue"
)

const (
	noSuchIntegration = "No integration takes events at this URL"

	// A call without the secret costs a write only this often, for one URL on one node.
	loggedStrangersPerMinute = 10
)

// WebhookOfRevenueCat is the body of RevenueCat's webhook.
type WebhookOfRevenueCat struct {
	Event map[string]any `json:"event"`
}

// WebhookOfStripe is one of Stripe's events.
type WebhookOfStripe struct {
	ID   string         `json:"id"`
	Type string         `json:"type"`
	Data map[string]any `json:"data"`
}

// sender is how one provider proves itself, and what it writes.
type sender struct {
	provider storage.Text
	verify   func(call *api.Call, secret string) error
	read     func(body []byte) (billing.Event, error)
}

var (
	revenueCatSender = sender{revenueCat, verifyRevenueCat, billing.ReadRevenueCat}
	stripeSender     = sender{stripe, verifyStripe, billing.ReadStripe}
)

func verifyRevenueCat(call *api.Call, authorization string) error {
	sent := call.Header.Get("Authorization")
	if authorization == "" || subtle.ConstantTimeCompare(hashToken(sent), hashToken(authorization)) != 1 {
		return refusal.New(http.StatusUnauthorized, "invalid_token", "The Authorization header is not this integration's")
	}
	return nil
}

func verifyStripe(call *api.Call, signingSecret string) error {
	if signingSecret == "" {
		return refusal.New(http.StatusForbidden, "forbidden", "The integration has no signing secret yet")
	}
	err := billing.VerifyStripe(call.Body(), call.Header.Get("Stripe-Signature"), signingSecret, call.Received.UTC())
	if err != nil {
		return refusal.New(http.StatusUnauthorized, "invalid_signature", "The Stripe-Signature header "+err.Error())
	}
	return nil
}

type billingDelivery struct {
	Provider  storage.Text
	TokenHash []byte
	Event     billing.Event
}

func (s *Service) billingReceiver(from sender) func(*api.Call) (any, error) {
	return func(call *api.Call) (any, error) {
		// A replica that is behind may not know the URL, or its latest secret.
		if err := s.replica.Cluster.CatchUp(call.Context()); err != nil {
			return nil, err
		}
		d := billingDelivery{Provider: from.provider, TokenHash: hashToken(call.Param("token"))}
		integration, err := revenue.IntegrationByToken(s.replica.DB.Reader(call.Context()), d.Provider, d.TokenHash)
		if err != nil {
			return nil, refusal.IfMissing(err, noSuchIntegration)
		}
		url, now := revenue.LogID(integration.AccountID, d.Provider), call.Received.UTC()
		if refused := from.verify(call, s.secretOf(integration)); refused != nil {
			if !s.strangers.Allow(url, now) {
				return nil, refused
			}
			return nil, s.reject(call, d, refused)
		}
		if !s.deliveries.Allow(url, now) {
			return nil, call.OverLimit()
		}
		if d.Event, err = from.read(call.Body()); err != nil {
			return nil, s.reject(call, d, refusal.Invalid("The body %v", err))
		}
		outcome, err := s.deliverBilling(call.Context(), d)
		return Receipt{true, outcome}, err
	}
}

// reject logs a refusal for the owner to see, and returns it.
func (s *Service) reject(call *api.Call, d billingDelivery, refused error) error {
	n := d.Event.Notification
	n.Store, n.Outcome, n.Error = cmp.Or(n.Store, d.Provider), revenue.Rejected, storage.Text(refused.Error())
	d.Event = billing.Event{Notification: n}
	_, _ = s.deliverBilling(call.Context(), d) // the sender is refused, whether or not the log has it
	return refused
}

func deliverBilling(tx *storage.Tx, d billingDelivery) (revenue.Outcome, error) {
	integration, err := revenue.IntegrationByToken(tx, d.Provider, d.TokenHash)
	if err != nil {
		return "", refusal.IfMissing(err, noSuchIntegration)
	}
	n := &d.Event.Notification
	n.AccountID, n.AppID, n.CreatedAt = integration.AccountID, revenue.LogID(integration.AccountID, d.Provider), tx.Now()
	if handled, err := revenue.WasHandled(tx, *n); err != nil || handled {
		return revenue.Duplicate, err
	}
	if n.Outcome != revenue.Rejected {
		if n.Outcome, err = ingest.ApplyBilling(tx, d.Provider, &d.Event); err != nil {
			return "", err
		}
	}
	return n.Outcome, revenue.LogNotification(tx, *n)
}
