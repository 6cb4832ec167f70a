package ingest

import (
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/backlog"
	"tapline/storage/clicks"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// WebBatches is the record that a node appends for a website's events.
const WebBatches = core.RecordKind[WebBatch](core.WebEventsRecord)

// WebBatch is a website's events, with the click that its visitor landed with.
// It travels through the outbox, so a field's number never changes.
type WebBatch struct {
	Batch   Batch        `cbor:"1,keyasint"`
	ClickID storage.Text `cbor:"2,keyasint,omitempty"`
}

// Owner implements core.OwnedRecord.
func (w WebBatch) Owner() int64 { return w.Batch.AccountID }

func applyWebBatch(tx *storage.Tx, web WebBatch) error {
	batch := web.Batch
	account, err := storage.Optional(accounts.ByID(tx, batch.AccountID))
	if account == nil {
		return err
	}
	credit, err := WebCredit(tx, account.ID, web.ClickID)
	if err != nil {
		return err
	}
	if err := batch.scrub(tx, batch.Received); err != nil {
		return err
	}
	for _, item := range batch.Items {
		names := privacy.Names{retention.Customer: item.Report.CustomerID, retention.Click: web.ClickID}
		erased, err := privacy.ErasedAt(tx, account.ID, names)
		if err != nil {
			return err
		} else if batch.Received <= erased {
			continue
		}
		event, err := batch.event(tx, item)
		if err != nil {
			return err
		}
		event.Source, event.WebClickID, event.Credit = activity.FromWeb, web.ClickID, credit
		if _, err := storeEvent(tx, event); err != nil {
			return err
		}
	}
	return nil
}

// WebCredit is the link of one of the account's clicks. It is empty for any other id.
func WebCredit(q storage.Querier, accountID int64, clickID storage.Text) (activity.Credit, error) {
	click, err := storage.Optional(clicks.ByID(q, accountID, string(clickID)))
	if click == nil || click.LinkGone {
		return activity.Credit{}, err
	}
	return activity.Credit{
		MatchedLinkSeq: &click.LinkSeq, MatchedSlug: storage.Text(click.LinkSlug), MatchedClickID: clickID,
	}, nil
}

const clicksWebEvents = backlog.Kind[webWalk]("activity.web")

type webWalk struct {
	ClickID  string
	Position backlog.Position
}

// creditEarlyWebEvents credits the web events that got ahead of their taps.
func creditEarlyWebEvents(tx *storage.Tx, ids clicks.IDs) error {
	awaited, err := ids.NamedIn(tx, "events", "web_click_id")
	if err != nil {
		return err
	}
	for _, id := range awaited {
		const anyAccount = 0
		if _, err := clicksWebEvents.Begin(tx, anyAccount, id, &webWalk{ClickID: id}, creditWebEvents); err != nil {
			return err
		}
	}
	return nil
}

func creditWebEvents(tx *storage.Tx, _ int64, walk *webWalk) (done bool, err error) {
	return backlog.Walk(tx, &walk.Position, func(seq int64) error {
		stored, err := activity.EventBySeq(tx, seq)
		if stored == nil || stored.Basis != "" { // an app or a purchase has had its say
			return err
		}
		changed := *stored
		if changed.Credit, err = WebCredit(tx, stored.AccountID, stored.WebClickID); err != nil {
			return err
		}
		if changed, err = followCustomer(tx, changed); err != nil {
			return err
		}
		return replaceCredit(tx, *stored, changed, generations)
	}, activity.EventsOfWebClick(walk.ClickID))
}
