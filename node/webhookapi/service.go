// Package webhookapi manages an account's webhooks, for the API and the dashboard alike.
package webhookapi

import (
	"context"

	"tapline/node/core"
	"tapline/node/courier"
	"tapline/node/decide"
	"tapline/node/manage"
	"tapline/node/refusal"
	"tapline/node/secret"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/webhooks"
)

const noWebhook, noDelivery = "Webhook not found", "Delivery not found"

// Service can be called on any node.
type Service struct {
	Update, Delete decide.Command[manage.Change, webhooks.Webhook]

	core           *core.Core
	courier        *courier.Courier
	create, rotate decide.Command[keyed, webhooks.Webhook]
}

// Revealed is a webhook with its secret, which is shown only when it is new.
type Revealed struct {
	webhooks.Webhook
	Secret string `json:"secret"`
}

// New defines the commands.
func New(c *core.Core, sender *courier.Courier) *Service {
	return &Service{
		core: c, courier: sender,
		create: decide.Define(c.Cluster, "webhooks.create", create),
		rotate: decide.Define(c.Cluster, "webhooks.rotate", rotate),
		Update: decide.Define(c.Cluster, "webhooks.update", update),
		Delete: decide.Define(c.Cluster, "webhooks.delete", remove),
	}
}

// Create takes webhooks.Settings.
func (s *Service) Create(ctx context.Context, change manage.Change) (Revealed, error) {
	return s.withNewSecret(ctx, s.create, change)
}

// RotateSecret ends the old secret at once.
func (s *Service) RotateSecret(ctx context.Context, change manage.Change) (Revealed, error) {
	return s.withNewSecret(ctx, s.rotate, change)
}

// withNewSecret seals it here, so that it reaches no log in the clear.
func (s *Service) withNewSecret(ctx context.Context, command decide.Command[keyed, webhooks.Webhook], change manage.Change) (Revealed, error) {
	text := "whsec_" + secret.RandomHex(32)
	hook, err := command(ctx, keyed{change, s.core.Box.Seal(text)})
	return Revealed{hook, text}, err
}

// Find returns a webhook, or a 404.
func (s *Service) Find(ctx context.Context, accountID int64, id string) (webhooks.Webhook, error) {
	hook, err := core.Confirmed(ctx, s.core, func(q storage.Querier) (webhooks.Webhook, error) { return webhooks.ByID(q, accountID, id) })
	return hook, refusal.IfMissing(err, noWebhook)
}

// Log returns a webhook's deliveries, newest first.
func (s *Service) Log(ctx context.Context, account accounts.Account, id string, limit, offset int) ([]webhooks.Delivery, error) {
	if _, err := s.Find(ctx, account.ID, id); err != nil {
		return nil, err
	}
	q := s.core.DB.Reader(ctx)
	log, err := webhooks.Log(q, id, limit, offset)
	for i := 0; i < len(log) && err == nil; i++ {
		log[i], err = s.courier.Complete(q, account, log[i])
	}
	return log, err
}

// Test sends a test event, and waits for the answer.
func (s *Service) Test(ctx context.Context, account accounts.Account, id string) (webhooks.Delivery, error) {
	hook, err := s.current(ctx, account.ID, id)
	if err != nil {
		return webhooks.Delivery{}, err
	}
	d, err := s.courier.SendNow(ctx, account, hook, webhooks.NewTest(hook, account.Username, s.core.Now()))
	return d, refusal.IfMissing(err, noWebhook)
}

// Resend makes one more attempt at a delivery in any state, and waits for the answer.
func (s *Service) Resend(ctx context.Context, account accounts.Account, deliveryID string) (webhooks.Delivery, error) {
	if err := s.core.Cluster.CatchUp(ctx); err != nil {
		return webhooks.Delivery{}, err
	}
	q := s.core.DB.Reader(ctx)
	d, err := webhooks.DeliveryByID(q, account.ID, deliveryID)
	if err != nil {
		return d, refusal.IfMissing(err, noDelivery)
	}
	hook, err := webhooks.ByID(q, account.ID, d.WebhookID)
	if err == nil {
		d, err = s.courier.SendNow(ctx, account, hook, d)
	}
	return d, refusal.IfMissing(err, noDelivery)
}

// current is Find for a webhook that is about to be called, whose URL and secret must be the latest.
func (s *Service) current(ctx context.Context, accountID int64, id string) (webhooks.Webhook, error) {
	if err := s.core.Cluster.CatchUp(ctx); err != nil {
		return webhooks.Webhook{}, err
	}
	return s.Find(ctx, accountID, id)
}
