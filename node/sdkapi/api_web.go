package sdkapi

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"tapline/node/frame/api"
	"tapline/node/frame/fields"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
)

const (
	maxWebEvents  = 20
	maxWebEventID = 128 // bytes
)

// WebEvent is all that a website can say of an event. Its key is public, so it
// cannot refund a purchase, or name a store's transaction or an app's open.
type WebEvent struct {
	Type          activity.EventType `json:"type" match:"lead|conversion|custom" openapi:"required"`
	EventName     storage.Text       `json:"event_name"`
	Revenue       *float64           `json:"revenue"`
	Currency      storage.Text       `json:"currency"`
	ClientEventID storage.Text       `json:"client_event_id"`
	CustomerID    storage.Text       `json:"customer_id"`
	Metadata      storage.JSON       `json:"metadata"`
}

// WebReceipt says what became of a website's events.
type WebReceipt struct {
	Accepted   int `json:"accepted"`
	Duplicates int `json:"duplicates"`
	Faults
	CreditedSlug storage.Text `json:"credited_slug"`
}

// ReadWebBatch checks the events and the click_id of a call's body.
func ReadWebBatch(call *api.Call, account accounts.Account) (web ingest.WebBatch, faults Faults, err error) {
	defer call.TakeTurn()()
	_ = json.Unmarshal(call.Fields["click_id"], &web.ClickID) // anything but a string names no click
	web.ClickID = ifClickID(web.ClickID)
	web.Batch = ingest.Batch{AccountID: account.ID, Received: call.Received}
	read := func(raw json.RawMessage, _ fields.Dropped) (ingest.Item, error) { return readWebEvent(raw, account) }
	web.Batch.Items, faults, err = batchReader{most: maxWebEvents, read: read}.items(call)
	return web, faults, err
}

func readWebEvent(raw json.RawMessage, account accounts.Account) (ingest.Item, error) {
	body, _ := fields.Parse(raw) // what is no object has no type
	sent := fields.Lenient[WebEvent](body)
	// An id is made of a shop's order number, so an app's rule for it is too narrow.
	if body.Has("client_event_id") && sent.ClientEventID == "" || len(sent.ClientEventID) > maxWebEventID {
		return ingest.Item{}, fmt.Errorf("client_event_id must be text of at most %d bytes", maxWebEventID)
	} else if sent.Type == "" {
		return ingest.Item{}, errors.New("type must be lead, conversion or custom")
	}
	allowed := fields.Object{}
	for _, key := range []string{"type", "event_name", "revenue", "currency", "customer_id", "metadata"} {
		if body.Has(key) {
			allowed[key] = body[key]
		}
	}
	raw, _ = json.Marshal(allowed) // its values were JSON already
	item, err := readEvent(raw, storage.Text(account.Currency), nil)
	item.Report.ClientEventID = sent.ClientEventID
	return item, err
}

// StoreWebBatch returns once the batch is on this node's disk, or with a
// conversion on a quorum of disks.
func (s *Service) StoreWebBatch(ctx context.Context, web ingest.WebBatch) (receipt WebReceipt, err error) {
	items := web.Batch.Items
	waits := slices.ContainsFunc(items, isConversion)
	// A page may be closed before it can try again, so a batch is kept even with
	// no primary, unless a retry would double one of its events.
	if waits && slices.ContainsFunc(items, func(item ingest.Item) bool { return item.Report.ClientEventID == "" }) {
		err = s.replica.Cluster.CatchUp(ctx)
	}
	if err == nil && waits {
		err = ingest.WebBatches.Commit(ctx, s.replica.Cluster, &web)
	} else if err == nil {
		err = ingest.WebBatches.AppendSynced(s.outbox, &web)
	}
	if err != nil {
		return receipt, err
	}
	q := s.replica.DB.Reader(ctx)
	if receipt.Duplicates, err = countDuplicates(q, web.Batch); err != nil {
		return receipt, err
	}
	credit, err := ingest.WebCredit(q, web.Batch.AccountID, web.ClickID)
	receipt.Accepted, receipt.CreditedSlug = len(items)-receipt.Duplicates, credit.MatchedSlug
	return receipt, err
}
