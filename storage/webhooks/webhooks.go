// Package webhooks holds an account's webhooks, their payloads and their queue.
//
// Whatever causes an event calls the matching function of this package in its
// own transaction, so an event is queued exactly if its cause is committed.
package webhooks

import (
	"net/url"
	"slices"

	"tapline/storage"
)

// Event is a kind of news.
type Event string

// The events, under DecTog's names where it has them.
const (
	AppInstalled      Event = "app.installed"
	AppInstallUpdated Event = "app.install_updated"
	EventConversion   Event = "event.conversion"
	EventLead         Event = "event.lead"
	AppOpened         Event = "app.opened"
	ReferralConverted Event = "referral.converted"
	ReferralPaid      Event = "referral.paid"
	LinkCreated       Event = "link.created"
	LinkUpdated       Event = "link.updated"
	LinkDeleted       Event = "link.deleted"
	ClickRecorded     Event = "click.recorded"
	AlertRaised       Event = "alert.raised"
	AlertResolved     Event = "alert.resolved"
	Test              Event = "webhook.test"
)

var (
	// DefaultEvents are DecTog's, less clicks, which are many.
	DefaultEvents = []Event{
		AppInstalled, AppInstallUpdated, EventConversion, EventLead, AppOpened, ReferralConverted,
		LinkCreated, LinkUpdated, LinkDeleted,
	}
	// Events can be subscribed to.
	Events = slices.Concat(DefaultEvents, []Event{ClickRecorded, ReferralPaid, AlertRaised, AlertResolved})
)

// Webhook is one row, under the API's names.
type Webhook struct {
	Seq          int64  `db:"seq" json:"-"`
	AccountID    int64  `db:"user_id" json:"-"`
	SealedSecret []byte `db:"secret_sealed" json:"-"`

	ID string `db:"id" json:"id"`
	Settings
	Health
	DisabledAt     storage.Time `db:"disabled_at" json:"disabled_at"`
	DisabledReason storage.Text `db:"disabled_reason" json:"disabled_reason"`
	CreatedAt      storage.Time `db:"created_at" json:"created_at" openapi:"required"`
	UpdatedAt      storage.Time `db:"updated_at" json:"updated_at" openapi:"required"`
}

// Settings is what the owner can change.
type Settings struct {
	URL    storage.Text `db:"url" json:"url"`
	AppID  storage.Text `db:"app_id" json:"app_id"`
	Events []Event      `db:"events,json" json:"events"`
	Active bool         `db:"active" json:"active"`
}

// Origin is the URL without the parts that can hold a secret.
func (s Settings) Origin() string {
	parsed, err := url.Parse(string(s.URL))
	if err != nil {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}

// Create stores a webhook, and gives it its id.
func Create(tx *storage.Tx, hook Webhook) (Webhook, error) {
	hook.ID, hook.CreatedAt, hook.UpdatedAt = storage.NewID(), tx.Now(), tx.Now()
	var err error
	hook.Seq, err = storage.Insert(tx, "webhooks", hook)
	return hook, err
}

// Save writes what differs between a webhook as it was read and as it should be.
func Save(tx *storage.Tx, stored, changed Webhook) error {
	return storage.Save(tx, "webhooks", stored, changed)
}

// Delete removes a webhook. LogDeletion follows.
func Delete(tx *storage.Tx, hook Webhook) error {
	_, err := tx.Exec(`DELETE FROM webhooks WHERE seq = ?`, hook.Seq)
	return err
}

// ByID returns one of an account's webhooks, or storage.ErrNotFound.
func ByID(q storage.Querier, accountID int64, id string) (Webhook, error) {
	return storage.One[Webhook](q, `SELECT * FROM webhooks WHERE id = ? AND user_id = ?`, id, accountID)
}

// OfAccount returns an account's webhooks, oldest first.
func OfAccount(q storage.Querier, accountID int64) ([]Webhook, error) {
	return storage.All[Webhook](q, `SELECT * FROM webhooks WHERE user_id = ? ORDER BY seq`, accountID)
}
