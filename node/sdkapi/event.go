package sdkapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"tapline/node/decisions/routing"
	"tapline/node/frame/fields"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
)

const maxJWSBytes = 16384

var jwsShape = regexp.MustCompile(`^[\w-]+\.[\w-]+\.[\w-]+$`)

// EventRequest is one element of a batch.
type EventRequest struct {
	Type            activity.EventType `json:"type" match:"identify|lead|conversion|custom|screen_view" openapi:"required"`
	ClientEventID   storage.Text       `json:"client_event_id" match:"[A-Za-z0-9_-]{8,64}"`
	EventName       storage.Text       `json:"event_name" cut:"200"`
	CustomerID      storage.Text       `json:"customer_id" cut:"200"`
	SessionID       storage.Text       `json:"session_id" cut:"64"`
	ClientTimestamp storage.Text       `json:"client_timestamp" cut:"64"`
	Metadata        storage.JSON       `json:"metadata"`
	activity.Profile

	Revenue               *float64     `json:"revenue"` // for its type only: the amount is read from its digits
	Currency              storage.Text `json:"currency" cut:"8"`
	TransactionType       storage.Text `json:"transaction_type" match:"purchase|refund|cancel"`
	TransactionID         storage.Text `json:"transaction_id" cut:"128"`
	OriginalTransactionID storage.Text `json:"original_transaction_id" cut:"128"`
	ProductID             storage.Text `json:"product_id" cut:"200"`
	Quantity              *int64       `json:"quantity" range:"1,10000"`
	Store                 storage.Text `json:"store" match:"app_store|play"`
	PurchaseType          storage.Text `json:"purchase_type" match:"one_time|subscription"`
	AppStoreJWS           storage.Text `json:"app_store_jws"`

	OpenSlug    storage.Text `json:"open_slug" cut:"128"`
	OpenAt      storage.Time `json:"open_at"`
	OpenClickID storage.Text `json:"open_click_id"`
}

// readEvent checks one event, but for the size of its metadata. Its error is for the sender.
func readEvent(raw json.RawMessage, accountCurrency storage.Text, dropped fields.Dropped) (ingest.Item, error) {
	var body fields.Object
	if json.Unmarshal(raw, &body) != nil || body == nil {
		return ingest.Item{}, errors.New("an event must be an object")
	}
	sent := fields.LenientNoting[EventRequest](body, dropped)
	if err := sent.check(body); err != nil {
		return ingest.Item{}, err
	}
	report := activity.EventReport{
		ID: storage.NewID(), Type: sent.Type, Name: sent.EventName, ClientEventID: sent.ClientEventID,
		ClientTimestamp: sent.ClientTimestamp, CustomerID: sent.CustomerID, SessionID: sent.SessionID,
		ProductID: sent.ProductID, Quantity: sent.Quantity,
		Currency: storage.Text(strings.ToUpper(string(sent.Currency))),
	}
	if body.Has("revenue") {
		amount, err := money.Parse(string(body["revenue"]))
		if err != nil {
			return ingest.Item{}, fmt.Errorf("revenue %w", err)
		}
		report.Revenue, report.Currency = &amount, cmp.Or(report.Currency, accountCurrency)
	}
	if sent.Type != activity.ScreenView {
		report.Metadata = storage.JSON(strings.ToValidUTF8(string(sent.Metadata), "\uFFFD"))
	}
	if sent.Type == activity.Conversion {
		report.TransactionType, report.TransactionID = cmp.Or(sent.TransactionType, activity.Purchase), sent.TransactionID
		report.OriginalTransactionID, report.AppStoreJWS = sent.OriginalTransactionID, sent.AppStoreJWS
		report.Store, report.PurchaseType = sent.Store, sent.PurchaseType
	}
	openSlug := storage.Text(routing.TypedSlug(string(sent.OpenSlug)))
	item := ingest.Item{
		Report: report, OpenSlug: openSlug, OpenAt: sent.OpenAt, OpenClickID: ifClickID(sent.OpenClickID),
	}
	if sent.Type == activity.Identify {
		item.Profile = sent.Profile
	}
	return item, nil
}

// check finds the first rule that an event breaks. A field that was sent and is
// empty here has failed its tag.
func (e *EventRequest) check(body fields.Object) error {
	failed := func(key string, value storage.Text) bool { return body.Has(key) && value == "" }
	for _, rule := range []struct {
		broken  bool
		problem string
	}{
		{e.Type == "", "type must be identify, lead, conversion, custom or screen_view"},
		{failed("client_event_id", e.ClientEventID), "client_event_id must be 8 to 64 letters, digits, _ or -"},
		{e.Type == activity.ScreenView && e.EventName == "", "event_name is required for screen_view"},
		{e.Type == activity.ScreenView && body.Has("revenue"), "revenue is not allowed on screen_view"},
		{e.Type == activity.Identify && e.CustomerID == "", "customer_id is required for identify"},
		{failed("transaction_type", e.TransactionType), "transaction_type must be purchase, refund or cancel"},
		{failed("store", e.Store), "store must be app_store or play"},
		{failed("purchase_type", e.PurchaseType), "purchase_type must be one_time or subscription"},
		{body.Has("quantity") && e.Quantity == nil, "quantity must be a whole number from 1 to 10000"},
		{len(e.AppStoreJWS) > maxJWSBytes, "app_store_jws must be at most 16384 characters"},
		{body.Has("app_store_jws") && !jwsShape.MatchString(string(e.AppStoreJWS)), "app_store_jws is not a JWS"},
		{
			e.Type == activity.Conversion && !body.Has("revenue") && e.TransactionType != activity.Cancel && e.AppStoreJWS == "",
			"revenue is required for conversion",
		},
		{e.OpenSlug != "" && e.OpenAt == 0, "open_at must be an ISO 8601 time when open_slug is sent"},
	} {
		if rule.broken {
			return errors.New(rule.problem)
		}
	}
	return nil
}
