package branch

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"strings"

	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/node/sdkapi"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
)

// A purchase with a long list of items loses its metadata, and must not be lost itself.
const maxEventBytes = 1 << 20

type eventRequest struct {
	Name       string        `json:"name"`
	EventData  fields.Object `json:"event_data"`
	CustomData fields.Object `json:"custom_data"`
}

type eventData struct {
	Revenue       storage.JSON `json:"revenue"`
	Currency      string       `json:"currency"`
	TransactionID string       `json:"transaction_id"`
}

// playPurchase is the custom_data of Android's helper for Play Billing.
type playPurchase struct {
	Logged  string `json:"logged_from_IAP"`
	OrderID string `json:"order_id"`
	Token   string `json:"purchase_token"`
}

type contentItem struct {
	SKU        string  `json:"$sku"`
	Identifier string  `json:"$canonical_identifier"`
	Quantity   float64 `json:"$quantity" range:"1,10000"`
}

type customer struct {
	ID string `json:"developer_identity"`
}

func (s *Service) event(c *call) (any, error) {
	if c.untracked() {
		return struct{}{}, nil
	}
	event, err := readEvent(c)
	if err != nil {
		return nil, err
	}
	install, err := s.storedInstall(c, c.DeviceToken)
	if err != nil {
		return nil, err
	}
	return struct{}{}, s.report(c, c.source(install), fields.Lenient[customer](userData(c.Fields)).ID, event)
}

// readEvent returns an event of POST events. Which link last opened the app is left to the primary.
func readEvent(c *call) (object, error) {
	sent := fields.Lenient[eventRequest](c.Fields)
	if sent.Name == "" {
		return nil, refusal.InvalidField("name", "is required")
	}
	data, play := fields.Lenient[eventData](sent.EventData), fields.Lenient[playPurchase](sent.CustomData)
	event := with(soleItem(c.Fields["content_items"]), object{
		"type": activity.Custom, "event_name": sent.Name, "client_event_id": c.clientID(), "client_timestamp": c.requestedAt(),
	})
	// What is no amount, such as a negative number, stays in the metadata.
	if amount, err := money.Parse(strings.Trim(string(data.Revenue), `"`)); err == nil {
		event["revenue"], event["currency"] = amount, data.Currency
		delete(sent.EventData, "revenue")
		delete(sent.EventData, "currency")
	}
	if event["revenue"] != nil && (sent.Name == "PURCHASE" || sent.Name == "SUBSCRIBE") {
		with(event, object{"type": activity.Conversion, "transaction_id": cmp.Or(data.TransactionID, play.OrderID)})
		delete(sent.EventData, "transaction_id")
		with(event, object{"original_transaction_id": play.Token})
		if play.Logged == "true" {
			event["store"] = activity.Play
		}
		if sent.Name == "SUBSCRIBE" {
			event["purchase_type"] = "subscription"
		}
	}
	return with(event, object{"metadata": sent.metadata(c.Fields)}), nil
}

// soleItem is the product and the quantity of an event that has one item.
func soleItem(list json.RawMessage) object {
	var items [2]fields.Object // an array drops what does not fit
	if json.Unmarshal(list, &items) != nil || items[1] != nil {
		return object{}
	}
	item := fields.Lenient[contentItem](items[0])
	product := with(object{}, object{"product_id": cmp.Or(item.SKU, item.Identifier)})
	if item.Quantity == math.Trunc(item.Quantity) {
		with(product, object{"quantity": item.Quantity})
	}
	return product
}

// metadata is custom_data, and beside it what has no field in an event. It is nil if there is nothing.
func (e *eventRequest) metadata(body fields.Object) fields.Object {
	metadata := fields.Object{}
	maps.Copy(metadata, e.CustomData)
	add := func(from fields.Object, key string) {
		if !from.Has(key) {
			return
		}
		name := key
		if _, taken := e.CustomData[key]; taken {
			name = "branch_" + key
		}
		metadata[name] = from[key]
	}
	for key := range e.EventData {
		add(e.EventData, key)
	}
	add(body, "customer_event_alias")
	add(body, "content_items")
	if len(metadata) == 0 {
		return nil
	}
	return metadata
}

// report sends an event, which may be nil, behind an identify of its customer if that is news.
func (s *Service) report(c *call, from sdkapi.Sender, customerID string, event object) error {
	var events []object
	if customerID != "" {
		identify, err := s.identify(c, from, customerID)
		if err != nil {
			return err
		} else if identify != nil {
			events = append(events, identify)
		}
	}
	if event != nil {
		events = append(events, with(event, object{"customer_id": customerID}))
	}
	if len(events) == 0 {
		return nil
	}
	body := object{"device_id": from.DeviceID, "install_id": from.InstallID, "events": events}
	receipt, err := translate[sdkapi.Receipt](s, c, "POST events", nil, body)
	rejected := receipt.Rejected
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		rejected = refused.Rejected
	}
	if len(rejected) > 0 {
		return refusal.Invalid("%s", rejected[0].Error)
	}
	return err
}

// identify returns nil if it is stored already. The SDKs make no call at a login, and name their
// user in every later one, so its id makes one identify of all those of an install and a customer.
func (s *Service) identify(c *call, from sdkapi.Sender, customerID string) (object, error) {
	id := derivedID(string(cmp.Or(from.InstallID, from.DeviceID)), customerID)
	report := activity.EventReport{ClientEventID: storage.Text(id)}
	stored, err := activity.DuplicatedEvents(s.replica.DB.Reader(c.Context()), c.Account.ID, report)
	if err != nil || len(stored) > 0 {
		return nil, err
	}
	identify := object{"type": activity.Identify, "customer_id": customerID, "client_event_id": id}
	return with(identify, object{"client_timestamp": c.requestedAt()}), nil
}
