// Package courier sends webhook deliveries, and keeps the record of each attempt.
//
// Nothing is written before an attempt. A delivery whose outcome was not
// committed is still due, so the next primary sends it again under the same
// event id.
package courier

import (
	"context"
	"net/http"
	"sync"

	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/mail"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/webhooks"
)

// Courier sends what is due while its node is the primary, and what a person
// asks for on any node.
type Courier struct {
	core   *core.Core
	client *http.Client
	mail   func(mail.Message)
	record decide.Command[attempt, *mail.Message]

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

// New takes what queues a mail.
func New(c *core.Core, queueMail func(mail.Message)) *Courier {
	return &Courier{
		core: c, client: newClient(c.Settings.Webhooks), mail: queueMail,
		record: decide.Define(c.Cluster, "webhooks.record", record), inFlight: map[string][]string{},
	}
}

// Complete returns a delivery as its receiver sees it.
func (c *Courier) Complete(q storage.Querier, account accounts.Account, d webhooks.Delivery) (webhooks.Delivery, error) {
	return d.WithLinkURL(q, func(slug string) string { return c.core.Hosts.LinkURL(account, slug) })
}

// SendNow makes one attempt from this node, and returns the delivery after it.
// One that is not stored yet is logged.
func (c *Courier) SendNow(ctx context.Context, account accounts.Account, hook webhooks.Webhook, d webhooks.Delivery) (webhooks.Delivery, error) {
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
		c.mail(*warning)
	}
	q := c.core.DB.Reader(ctx)
	if d, err = webhooks.DeliveryByID(q, account.ID, d.ID); err != nil {
		return d, err
	}
	return c.Complete(q, account, d)
}

func (c *Courier) attempt(ctx context.Context, hook webhooks.Webhook, d webhooks.Delivery) (attempt, error) {
	q := c.core.DB.Reader(ctx)
	account, err := accounts.ByID(q, hook.AccountID)
	if err == nil {
		d, err = c.Complete(q, account, d)
	}
	if err != nil {
		return attempt{}, err
	}
	return attempt{AccountID: account.ID, WebhookID: hook.ID, DeliveryID: d.ID, Outcome: c.post(ctx, hook, d)}, ctx.Err()
}
