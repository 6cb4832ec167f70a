package webhooks

import (
	"context"

	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/node/frame/secret"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/webhooks"
)

const noWebhook, noDelivery = "Webhook not found", "Delivery not found"

// Revealed is a webhook with its secret, which is shown only when it is new.
type Revealed struct {
	webhooks.Webhook
	Secret string `json:"secret"`
}

// Create takes webhooks.Settings.
func (s *Service) Create(ctx context.Context, asked change.Change) (Revealed, error) {
	return s.withNewSecret(ctx, s.create, asked)
}

// RotateSecret ends the old secret at once.
func (s *Service) RotateSecret(ctx context.Context, asked change.Change) (Revealed, error) {
	return s.withNewSecret(ctx, s.rotate, asked)
}

// withNewSecret seals it here, so that it reaches no log in the clear.
func (s *Service) withNewSecret(ctx context.Context, command core.Command[keyed, webhooks.Webhook], asked change.Change) (Revealed, error) {
	text := "whsec_" + secret.RandomHex(32)
	hook, err := command(ctx, keyed{asked, s.box.Seal(text)})
	return Revealed{hook, text}, err
}

// Find returns a webhook, or a 404.
func (s *Service) Find(ctx context.Context, accountID int64, id string) (webhooks.Webhook, error) {
	hook, err := core.Confirmed(ctx, s.replica, func(q storage.Querier) (webhooks.Webhook, error) { return webhooks.ByID(q, accountID, id) })
	return hook, refusal.IfMissing(err, noWebhook)
}

// Log returns a webhook's deliveries, newest first.
func (s *Service) Log(ctx context.Context, account accounts.Account, id string, limit, offset int) ([]webhooks.Delivery, error) {
	if _, err := s.Find(ctx, account.ID, id); err != nil {
		return nil, err
	}
	q := s.replica.DB.Reader(ctx)
	log, err := webhooks.Log(q, id, limit, offset)
	for i := 0; i < len(log) && err == nil; i++ {
		log[i], err = s.sender.Complete(q, account, log[i])
	}
	return log, err
}

// Test sends a test event, and waits for the answer.
func (s *Service) Test(ctx context.Context, account accounts.Account, id string) (webhooks.Delivery, error) {
	hook, err := s.current(ctx, account.ID, id)
	if err != nil {
		return webhooks.Delivery{}, err
	}
	d, err := s.sender.SendNow(ctx, account, hook, webhooks.NewTest(hook, account.Username, s.replica.Now()))
	return d, refusal.IfMissing(err, noWebhook)
}

// Resend makes one more attempt at a delivery in any state, and waits for the answer.
func (s *Service) Resend(ctx context.Context, account accounts.Account, deliveryID string) (webhooks.Delivery, error) {
	if err := s.replica.Cluster.CatchUp(ctx); err != nil {
		return webhooks.Delivery{}, err
	}
	q := s.replica.DB.Reader(ctx)
	d, err := webhooks.DeliveryByID(q, account.ID, deliveryID)
	if err != nil {
		return d, refusal.IfMissing(err, noDelivery)
	}
	hook, err := webhooks.ByID(q, account.ID, d.WebhookID)
	if err == nil {
		d, err = s.sender.SendNow(ctx, account, hook, d)
	}
	return d, refusal.IfMissing(err, noDelivery)
}

// current is Find for a webhook that is about to be called, whose URL and secret must be the latest.
func (s *Service) current(ctx context.Context, accountID int64, id string) (webhooks.Webhook, error) {
	if err := s.replica.Cluster.CatchUp(ctx); err != nil {
		return webhooks.Webhook{}, err
	}
	return s.Find(ctx, accountID, id)
}
