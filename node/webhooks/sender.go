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
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/webhooks"
)

// Nothing is written before an attempt. A delivery whose outcome was not
// committed is still due, so the next primary sends it again under the same
// event id.

// Sender sends what is due while its node is the primary, and what a person
// asks for on any node.
type Sender struct {
	replica   *core.Replica
	hosts     *hosts.Hosts
	box       secret.Box
	mailer    *mail.Mailer
	log       *slog.Logger
	batchRows int
	client    *http.Client
	record    core.Command[attempt, *mail.Message]

	mu       sync.Mutex
	inFlight map[string][]string // by webhook, the ids of deliveries whose outcome is not committed
}

// attempt is one request that has been made.
type attempt struct {
	AccountID             int64
	WebhookID, DeliveryID string
	Outcome               webhooks.Outcome
	Unlogged              *webhooks.Delivery `json:",omitempty"` // a new test
}

// Complete returns a delivery as its receiver sees it.
func (c *Sender) Complete(q storage.Querier, account accounts.Account, d webhooks.Delivery) (webhooks.Delivery, error) {
	return d.WithLinkURL(q, func(slug string) string { return c.hosts.LinkURL(account, slug) })
}

// SendNow makes one attempt from this node, and returns the delivery after it.
// One that is not stored yet is logged.
func (c *Sender) SendNow(ctx context.Context, account accounts.Account, hook webhooks.Webhook, d webhooks.Delivery) (webhooks.Delivery, error) {
	ctx = context.WithoutCancel(ctx) // a caller who leaves is no failure of the receiver
	made, err := c.attempt(ctx, hook, d)
	if err != nil {
		return d, err
	}
	if d.Seq == 0 {
		made.Unlogged = &d
	}
	warning, err := c.record(ctx, made)
	if err != nil {
		return d, err
	} else if warning != nil {
		c.warn(*warning)
	}
	q := c.replica.DB.Reader(ctx)
	if d, err = webhooks.DeliveryByID(q, account.ID, d.ID); err != nil {
		return d, err
	}
	return c.Complete(q, account, d)
}

func (c *Sender) attempt(ctx context.Context, hook webhooks.Webhook, d webhooks.Delivery) (attempt, error) {
	q := c.replica.DB.Reader(ctx)
	account, err := accounts.ByID(q, hook.AccountID)
	if err == nil {
		d, err = c.Complete(q, account, d)
	}
	if err != nil {
		return attempt{}, err
	}
	return attempt{AccountID: account.ID, WebhookID: hook.ID, DeliveryID: d.ID, Outcome: c.post(ctx, hook, d)}, ctx.Err()
}

func (c *Sender) warn(message mail.Message) {
	if c.mailer.Enabled() {
		c.mailer.Queue(message)
	}
}
