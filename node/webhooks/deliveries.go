package webhooks

import (
	"context"

	"tapline/node/frame/core"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/webhooks"
)

const noWebhook, noDelivery = "Webhook not found", "Delivery not found"

// find returns a webhook, or a 404.
func (s *Service) find(ctx context.Context, accountID int64, id string) (webhooks.Webhook, error) {
	hook, err := core.Confirmed(ctx, s.replica, func(q storage.Querier) (webhooks.Webhook, error) {
		return webhooks.ByID(q, accountID, id)
	})
	return hook, refusal.IfMissing(err, noWebhook)
}

// deliveries returns a webhook's deliveries, newest first.
func (s *Service) deliveries(
	ctx context.Context, account accounts.Account, id string, limit, offset int,
) ([]webhooks.Delivery, error) {
	if _, err := s.find(ctx, account.ID, id); err != nil {
		return nil, err
	}
	q := s.replica.DB.Reader(ctx)
	log, err := webhooks.Log(q, id, limit, offset)
	for i := 0; i < len(log) && err == nil; i++ {
		log[i], err = s.sender.complete(q, account, log[i])
	}
	return log, err
}

// sendTest sends a test event, and waits for the answer.
func (s *Service) sendTest(ctx context.Context, account accounts.Account, id string) (webhooks.Delivery, error) {
	hook, err := s.current(ctx, account.ID, id)
	if err != nil {
		return webhooks.Delivery{}, err
	}
	d, err := s.sender.sendNow(ctx, account, webhooks.Receiver{Webhook: hook}, webhooks.NewTest(hook, account.Username, s.replica.Now()))
	return d, refusal.IfMissing(err, noWebhook)
}

// resend makes one more attempt at a delivery in any state, and waits for the answer.
func (s *Service) resend(ctx context.Context, account accounts.Account, deliveryID string) (webhooks.Delivery, error) {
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
		d, err = s.sender.sendNow(ctx, account, webhooks.Receiver{Webhook: hook}, d)
	}
	return d, refusal.IfMissing(err, noDelivery)
}

// current is find for a webhook that is about to be called, whose URL and secret must be the latest.
func (s *Service) current(ctx context.Context, accountID int64, id string) (webhooks.Webhook, error) {
	if err := s.replica.Cluster.CatchUp(ctx); err != nil {
		return webhooks.Webhook{}, err
	}
	return s.find(ctx, accountID, id)
}
