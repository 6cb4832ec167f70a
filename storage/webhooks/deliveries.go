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
	Skipped   = "skipped" // only a destination's; its Error says why, unless it is none of that one's business
)

// The gap between attempts grows only while the receiver takes other events.
// What waits out an outage is thus due as soon as that ends.
const (
	shortestGap, longestGap = 5 * time.Second, 12 * time.Hour
	gapGrowth               = 5
)

// Delivery is one event for one webhook, under the API's names.
type Delivery struct {
	_ struct{} `skip:"device_id install_id click_id customer_id referrer_customer_id"`

	Seq       int64  `db:"seq" json:"-"`
	AccountID int64  `db:"user_id" json:"-"`
	EventSeq  *int64 `db:"event_seq" json:"-"` // the event that a destination's delivery stands for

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

// After returns the delivery after one more attempt, given its webhook's health
// before that. A resend that fails leaves a finished delivery in its state.
func (d Delivery) After(outcome Outcome, health Health, now storage.Time) Delivery {
	gap := d.gap()
	refused := d.NextAttemptAt <= now && health.blames(d) // a resend by hand hastens nothing
	d.Attempt++
	d.Outcome, d.UpdatedAt, d.NextAttemptAt = outcome, now, 0
	switch {
	case outcome.Error == "":
		d.Status, d.DeliveredAt = Delivered, now
	case d.Status != Pending:
	case d.Event == Test || refused && gap >= longestGap && now.Sub(d.CreatedAt) >= patience:
		d.Status = Failed
	case refused:
		d.NextAttemptAt = now.Add(min(gap*gapGrowth, longestGap))
	default:
		d.NextAttemptAt = now.Add(gap)
	}
	return d
}

// Advice is what a service's answer says of trying again.
type Advice struct {
	Final  bool          // it will never take this delivery
	Closed bool          // it will take nothing more at this address
	Wait   time.Duration // it asks for a pause
}

// Heeding is for a delivery as After returns it.
func (d Delivery) Heeding(advice Advice) Delivery {
	switch {
	case d.Status != Pending:
	case advice.Final:
		d.Status, d.NextAttemptAt = Failed, 0
	default:
		d.NextAttemptAt = max(d.NextAttemptAt, d.UpdatedAt.Add(min(advice.Wait, longestGap)))
	}
	return d
}

// gap is the wait that followed the last attempt.
func (d Delivery) gap() time.Duration { return max(d.NextAttemptAt.Sub(d.UpdatedAt), shortestGap) }

// WithLinkURL completes the payload. Where links are printed is a setting of
// the node, which the transaction that queued the event does not know.
func (d Delivery) WithLinkURL(q storage.Querier, urlOf func(slug string) string) (Delivery, error) {
	slug, err := storage.One[string](q, `SELECT coalesce(?1 ->> '$.link.slug', ?1 ->> '$.referral.link.slug')`, d.Data)
	if slug != "" {
		d.Data, err = storage.One[storage.JSON](q, `SELECT json_replace(?1, '$.link.url', ?2, '$.referral.link.url', ?2)`,
			d.Data, urlOf(slug))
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

// Log returns a receiver's deliveries, newest first, without those that are none of its business.
func Log(q storage.Querier, webhookID string, limit, offset int) ([]Delivery, error) {
	return storage.All[Delivery](q, `SELECT * FROM webhook_deliveries WHERE webhook_id = ? AND (status != ? OR error IS NOT NULL)
		ORDER BY seq DESC LIMIT ? OFFSET ?`, webhookID, Skipped, limit, offset)
}
