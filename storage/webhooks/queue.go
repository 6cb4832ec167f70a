package webhooks

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"slices"

	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/retention"
)

// named is whom a payload mentions.
type named struct {
	DeviceID   storage.Text `db:"device_id"`
	InstallID  storage.Text `db:"install_id"`
	ClickID    storage.Text `db:"click_id"`
	CustomerID storage.Text `db:"customer_id"`
	ReferrerID storage.Text `db:"referrer_customer_id"`
}

type queued struct {
	Delivery
	named
}

type listener struct {
	ID       string       `db:"id"`
	AppID    storage.Text `db:"app_id"`
	Username string       `db:"username"`
	Kind     Kind         `db:"kind"`
}

// audience is the webhooks of one account that take one event.
type audience struct {
	accountID int64
	event     Event
	listeners []listener
}

// audienceOf returns nil if nobody listens. That costs two lookups in small indexes, and is all
// that an account with no receiver pays. Destinations get their conversions by queueConversion.
func audienceOf(q storage.Querier, accountID int64, event Event) (*audience, error) {
	const listening = ` w CROSS JOIN users u ON u.id = w.user_id
		WHERE w.user_id = ?1 AND w.active AND ?2 IN (SELECT value FROM json_each(w.events))`
	listeners, err := storage.All[listener](q, `SELECT w.id, w.app_id, u.username, NULL AS kind FROM webhooks`+listening+`
		UNION ALL SELECT w.id, w.app_id, u.username, w.kind FROM destinations`+listening+` AND NOT ?3`,
		accountID, event, slices.Contains(conversionEvents, event))
	if err != nil || len(listeners) == 0 {
		return nil, err
	}
	return &audience{accountID, event, listeners}, nil
}

// account begins every payload.
type account struct {
	Username string `json:"username"`
}

func (a *audience) account() account { return account{a.listeners[0].Username} }

// appOf returns the app that a link's events belong to: its own, else the
// oldest. It looks only if a listener cares.
func (a *audience) appOf(q storage.Querier, link *links.Link) (storage.Text, error) {
	if !slices.ContainsFunc(a.listeners, func(l listener) bool { return l.AppID != "" }) {
		return "", nil
	}
	return idOf(links.AppByIDOrOldest(q, a.accountID, cmp.Or(link, &links.Link{}).AppID))
}

func idOf(app *links.App, err error) (storage.Text, error) {
	if app == nil {
		return "", err
	}
	return storage.Text(app.ID), err
}

// linkBySeq returns nil for no link, and for one that is gone.
func linkBySeq(q storage.Querier, seq *int64) (*links.Link, error) {
	if seq == nil {
		return nil, nil
	}
	return storage.Optional(links.BySeq(q, *seq))
}

// deliveries returns one event's row for each listener that takes the app.
func (a *audience) deliveries(now storage.Time, appID storage.Text, who named, data any) (rows []queued, err error) {
	text, err := json.Marshal(data)
	eventID := newEventID()
	for _, l := range a.listeners {
		if l.AppID != "" && l.AppID != appID {
			continue
		}
		d := newDelivery(a.accountID, l.ID, eventID, a.event, text, now)
		if l.Kind == Slack && a.event.isAlert() { // it takes one line a second, so an alert goes ahead of those that wait
			d.NextAttemptAt = now.Add(-LogDays * retention.Day)
		}
		rows = append(rows, queued{d, who})
	}
	return rows, err
}

// tell queues an event of a link, which can be nil.
func (a *audience) tell(tx *storage.Tx, link *links.Link, who named, data any) error {
	appID, err := a.appOf(tx, link)
	if err != nil {
		return err
	}
	return a.tellApp(tx, appID, who, data)
}

func (a *audience) tellApp(tx *storage.Tx, appID storage.Text, who named, data any) error {
	rows, err := a.deliveries(tx.Now(), appID, who, data)
	if err != nil {
		return err
	}
	return storage.InsertAll(tx, "webhook_deliveries", rows)
}

func newDelivery(accountID int64, webhookID, eventID string, event Event, data []byte, now storage.Time) Delivery {
	return Delivery{
		ID: storage.NewID(), AccountID: accountID, WebhookID: webhookID, EventID: eventID, Event: event, Data: storage.JSON(data),
		Status: Pending, NextAttemptAt: now, CreatedAt: now, UpdatedAt: now,
	}
}

func newEventID() string {
	var random [12]byte
	rand.Read(random[:])
	return "evt_" + hex.EncodeToString(random[:])
}

type testData struct {
	account
	Test    bool   `json:"test"`
	Message string `json:"message"`
}

// NewTest returns a test delivery, which is not stored yet.
func NewTest(hook Webhook, username string, now storage.Time) Delivery {
	data, _ := json.Marshal(testData{account{username}, true, "This is a test delivery from Tapline."}) // text always encodes
	return newDelivery(hook.AccountID, hook.ID, newEventID(), Test, data, now)
}
