package webhooks

import (
	"context"
	"log/slog"
	"net/http"
	"sync"

	"tapline/node/frame/core"
	"tapline/node/frame/hosts"
	"tapline/node/frame/mail"
	"tapline/node/frame/secret"
	"tapline/node/settings"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/webhooks"
)

// Nothing is written before an attempt. A delivery whose outcome was not
// committed is still due, so the next primary sends it again under the same
// event id.

// sender sends what is due while its node is the primary, and what a person
// asks for on any node.
type sender struct {
	replica   *core.Replica
	hosts     *hosts.Hosts
	box       secret.Box
	mailer    *mail.Mailer
	log       *slog.Logger
	batchRows int
	settings  settings.Webhooks
	record    core.Command[attempt, *mail.Message]

	client        *http.Client // for the addresses that accounts give
	serviceClient *http.Client // for those of the node's settings

	mu       sync.Mutex
	inFlight map[string][]string // by webhook, the ids of deliveries whose outcome is not committed
}

// attempt is one request that has been made.
type attempt struct {
	AccountID             int64
	WebhookID, DeliveryID string
	Outcome               webhooks.Outcome
	Unlogged              *webhooks.Delivery `json:",omitempty"` // a new test

	// Only the primary sends a destination's queue, so these never travel.
	withheld bool // no request was made after all
	sent     *webhooks.Sent
	advice   webhooks.Advice
}

// complete returns a delivery as its receiver sees it.
func (s *sender) complete(q storage.Querier, account accounts.Account, d webhooks.Delivery) (webhooks.Delivery, error) {
	return d.WithLinkURL(q, func(slug string) string { return s.hosts.LinkURL(account, slug) })
}

// sendNow makes one attempt from this node, and returns the delivery after it.
// One that is not stored yet is logged.
func (s *sender) sendNow(
	ctx context.Context, account accounts.Account, hook webhooks.Receiver, d webhooks.Delivery,
) (webhooks.Delivery, error) {
	ctx = context.WithoutCancel(ctx) // a caller who leaves is no failure of the receiver
	made, err := s.attempt(ctx, hook, d)
	if err != nil {
		return d, err
	}
	if d.Seq == 0 {
		if made.sent != nil {
			d.Data = made.sent.Data
		}
		made.Unlogged = &d
	}
	warning, err := s.record(ctx, made)
	if err != nil {
		return d, err
	} else if warning != nil {
		s.warn(*warning)
	}
	q := s.replica.DB.Reader(ctx)
	if d, err = webhooks.DeliveryByID(q, account.ID, d.ID); err != nil {
		return d, err
	}
	return s.complete(q, account, d)
}

func (s *sender) attempt(ctx context.Context, hook webhooks.Receiver, d webhooks.Delivery) (attempt, error) {
	q := s.replica.DB.Reader(ctx)
	account, err := accounts.ByID(q, hook.AccountID)
	if err != nil {
		return attempt{}, err
	} else if hook.IsDestination() {
		return s.tell(ctx, account, hook, d)
	}
	if d, err = s.complete(q, account, d); err != nil {
		return attempt{}, err
	}
	return attempt{AccountID: account.ID, WebhookID: hook.ID, DeliveryID: d.ID, Outcome: s.post(ctx, hook.Webhook, d)}, ctx.Err()
}

func (s *sender) warn(message mail.Message) {
	if s.mailer.Enabled() {
		s.mailer.Queue(message)
	}
}
