package ingest

import (
	"time"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/links"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// QueueLife is how long an event can wait before DecTog's SDK drops it. Tapline's own keeps it for good.
const QueueLife = 7 * 24 * time.Hour

// Batch is the valid events of one request. It travels through the outbox, so a
// field's number never changes.
type Batch struct {
	AccountID  int64        `cbor:"1,keyasint"`
	Received   storage.Time `cbor:"2,keyasint"`
	Items      []Item       `cbor:"3,keyasint"`
	DeviceID   storage.Text `cbor:"4,keyasint,omitempty"`
	InstallID  storage.Text `cbor:"5,keyasint,omitempty"`
	IPRaw      storage.Text `cbor:"6,keyasint,omitempty"`
	SDKName    storage.Text `cbor:"7,keyasint,omitempty"`
	SDKVersion storage.Text `cbor:"8,keyasint,omitempty"`
	ReportedBy storage.Text `cbor:"9,keyasint,omitempty"` // empty for an app or a website
}

// Owner implements core.OwnedRecord.
func (b Batch) Owner() int64 { return b.AccountID }

// Item is one event of a batch.
type Item struct {
	Report      activity.EventReport `cbor:"1,keyasint"`
	Profile     activity.Profile     `cbor:"2,keyasint,omitzero"`
	OpenSlug    storage.Text         `cbor:"3,keyasint,omitempty"`
	OpenAt      storage.Time         `cbor:"4,keyasint,omitempty"`
	OpenClickID storage.Text         `cbor:"5,keyasint,omitempty"`
}

// ApplyBatch stores a batch's events, and what follows from them.
func ApplyBatch(tx *storage.Tx, batch Batch) error {
	account, err := storage.Optional(accounts.ByID(tx, batch.AccountID))
	if account == nil {
		return err
	}
	if err := batch.scrub(tx, batch.Received); err != nil {
		return err
	}
	var inSessions []activity.Event
	for _, item := range batch.Items {
		if erased, err := batch.isErased(tx, item); err != nil {
			return err
		} else if erased {
			continue
		}
		event, err := batch.event(tx, item)
		if err == nil && event.Type != activity.ScreenView {
			err = applyEvent(tx, event, item.Profile)
		}
		if err != nil {
			return err
		}
		if event.SessionID != "" && (event.Type == activity.ScreenView || event.Type == activity.Identify) {
			inSessions = append(inSessions, event)
		}
	}
	return applySessions(tx, inSessions)
}

var eventsTable, _ = retention.Catalog(activity.Retention).Find("events")

// scrub takes out the mentions of people who were erased while the batch was on its way.
func (b Batch) scrub(q storage.Querier, since storage.Time) error {
	late, err := privacy.LateSince(q, b.AccountID, since)
	for i := range b.Items {
		late.Scrub(eventsTable, since, &b.Items[i].Report)
	}
	return err
}

func applyEvent(tx *storage.Tx, event activity.Event, profile activity.Profile) error {
	stored, err := storeEvent(tx, event)
	if !stored || err != nil || event.Type != activity.Identify || event.CustomerID == "" {
		return err
	}
	if err := identify(tx, event, profile); err != nil {
		return err
	}
	return rejudgeReferrer(tx, event.AccountID, event.CustomerID, event.CreatedAt)
}

// event returns an item as a row that has no link of its install yet.
func (b Batch) event(tx *storage.Tx, item Item) (activity.Event, error) {
	event := activity.Event{
		AccountID: b.AccountID, CreatedAt: b.Received, DeviceID: b.DeviceID, IPRaw: b.IPRaw,
		SDKName: b.SDKName, SDKVersion: b.SDKVersion, ReportedBy: b.ReportedBy, EventReport: item.Report,
	}
	if event.Environment != "" {
		event.Source, event.ReportedBy = activity.FromStore, activity.ReportedByStore
	}
	switch {
	case b.InstallID != "":
		event.Basis, event.InstallID = activity.ByInstall, b.InstallID
	case b.DeviceID != "":
		event.Basis = activity.ByDevice
	}
	if item.OpenSlug != "" {
		link, err := storage.Optional(links.ByTypedSlug(tx, b.AccountID, string(item.OpenSlug)))
		if err != nil {
			return event, err
		}
		if at := min(item.OpenAt, b.Received); link != nil && wasLive(link, at) {
			open, err := withItsClick(tx, activity.Open{
				AccountID: b.AccountID, DeviceID: b.DeviceID, LinkSeq: link.Seq, Slug: link.Slug, ClickID: item.OpenClickID, CreatedAt: at,
			})
			if err != nil {
				return event, err
			}
			event = afterOpen(event, open)
		}
	} else if namesNoOpens(event) {
		var err error
		if event, err = afterLastOpen(tx, event); err != nil {
			return event, err
		}
	}
	if !privacy.TooLateToName(tx, b.Received) {
		return event, nil
	}
	event, err := credited(tx, event)
	event.DeviceID, event.CustomerID, event.SessionID, event.IPRaw, event.Metadata = "", "", "", "", ""
	event.CustomerImplied = event.Type == activity.Conversion // see IsBlanked
	if !event.Own().IsEarned() {
		event.InstallID = ""
	}
	return event, err
}

func wasLive(link *links.Link, at storage.Time) bool {
	ended := func(end storage.Time) bool { return end != 0 && end <= at }
	return !ended(link.DeletedAt) && !ended(link.DisabledAt) && !ended(link.ExpiresAt)
}

// happenedAt is the sender's time for an event, if its queue can explain the
// difference, and else the time of receipt.
func happenedAt(event activity.Event) storage.Time {
	sent, err := storage.ParseTime(string(event.ClientTimestamp))
	if err != nil || sent > event.CreatedAt || sent < event.CreatedAt.Add(-QueueLife) {
		return event.CreatedAt
	}
	return sent
}
