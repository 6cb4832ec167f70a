package webhooks

import (
	"time"

	"tapline/storage"
)

// The states of a delivery.
const (
	Pending   = "pending"
	Delivered = "delivered"
	Failed    = "failed"
)

// retryGaps follow each failed attempt but the last.
var retryGaps = []time.Duration{5 * time.Minute, 30 * time.Minute, 2 * time.Hour, 6 * time.Hour, 24 * time.Hour}

// Delivery is one event for one webhook, under the API's names.
type Delivery struct {
	Seq       int64 `db:"seq" json:"-"`
	AccountID int64 `db:"user_id" json:"-"`

	ID        string       `db:"id" json:"id"`
	WebhookID string       `db:"webhook_id" json:"webhook_id"`
	EventID   string       `db:"event_id" json:"event_id"`
	Event     Event        `db:"event" json:"event"`
	Data      storage.JSON `db:"data" json:"data" openapi:"object"` // see WithLinkURL
	Attempt   int          `db:"attempt" json:"attempt"`            // how many have been made
	Status    string       `db:"status" json:"status"`
	Outcome
	NextAttemptAt storage.Time `db:"next_attempt_at" json:"next_attempt_at"`
	DeliveredAt   storage.Time `db:"delivered_at" json:"delivered_at"`
	CreatedAt     storage.Time `db:"created_at" json:"created_at" openapi:"required"`
	UpdatedAt     storage.Time `db:"updated_at" json:"updated_at" openapi:"required"`
}

// Outcome is what came of an attempt. It succeeded if Error is empty.
type Outcome struct {
	HTTPStatus      *int         `db:"http_status" json:"http_status"`
	ResponseExcerpt storage.Text `db:"response_excerpt" json:"response_excerpt"`
	Error           storage.Text `db:"error" json:"error"`
}

// After returns the delivery after one more attempt. A resend that fails
// leaves a finished delivery in its state.
func (d Delivery) After(outcome Outcome, now storage.Time) Delivery {
	d.Attempt++
	d.Outcome, d.UpdatedAt, d.NextAttemptAt = outcome, now, 0
	switch {
	case outcome.Error == "":
		d.Status, d.DeliveredAt = Delivered, now
	case d.Status != Pending:
	case d.Event == Test || d.Attempt > len(retryGaps):
		d.Status = Failed
	default:
		d.NextAttemptAt = now.Add(retryGaps[d.Attempt-1])
	}
	return d
}

// WithLinkURL completes the payload. Where links are printed is a setting of
// the node, which the transaction that queued the event does not know.
func (d Delivery) WithLinkURL(q storage.Querier, urlOf func(slug string) string) (Delivery, error) {
	slug, err := storage.One[string](q, `SELECT coalesce(?1 ->> '$.link.slug', ?1 ->> '$.referral.link.slug')`, d.Data)
	if slug != "" {
		d.Data, err = storage.One[storage.JSON](q, `SELECT json_replace(?1, '$.link.url', ?2, '$.referral.link.url', ?2)`, d.Data, urlOf(slug))
	}
	return d, err
}

// AddDelivery logs a delivery that names nobody.
func AddDelivery(tx *storage.Tx, d Delivery) error {
	_, err := storage.Insert(tx, "webhook_deliveries", d)
	return err
}

// SaveDelivery writes what differs between a delivery as it was read and as it should be.
func SaveDelivery(tx *storage.Tx, stored, changed Delivery) error {
	return storage.Save(tx, "webhook_deliveries", stored, changed)
}

// DeliveryByID returns one of an account's deliveries, or storage.ErrNotFound.
func DeliveryByID(q storage.Querier, accountID int64, id string) (Delivery, error) {
	return storage.One[Delivery](q, `SELECT * FROM webhook_deliveries WHERE id = ? AND user_id = ?`, id, accountID)
}

// Log returns a webhook's deliveries, newest first.
func Log(q storage.Querier, webhookID string, limit, offset int) ([]Delivery, error) {
	return storage.All[Delivery](q, `SELECT * FROM webhook_deliveries WHERE webhook_id = ? ORDER BY seq DESC LIMIT ? OFFSET ?`, webhookID, limit, offset)
}

// WithDue returns the active webhooks that have a delivery due by a time.
func WithDue(q storage.Querier, by storage.Time) ([]Webhook, error) {
	return storage.All[Webhook](q, `SELECT * FROM webhooks WHERE active
		AND EXISTS (SELECT 1 FROM webhook_deliveries WHERE webhook_id = webhooks.id AND next_attempt_at <= ?)`, by)
}

// Due returns a webhook's deliveries that are due by a time, oldest first, except some by id.
func Due(q storage.Querier, webhookID string, by storage.Time, except []string, limit int) ([]Delivery, error) {
	return storage.All[Delivery](q, `SELECT * FROM webhook_deliveries WHERE webhook_id = ? AND next_attempt_at <= ?
		AND id NOT IN (SELECT value FROM json_each(?) WHERE value IS NOT NULL) ORDER BY next_attempt_at, seq LIMIT ?`, webhookID, by, storage.List(except), limit)
}
