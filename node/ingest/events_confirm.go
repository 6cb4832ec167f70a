package ingest

import (
	"cmp"
	"encoding/json"
	"reflect"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// completes reports whether an event and its twin are the app's and the store's
// reports of one transaction.
func completes(event, twin activity.Event) bool {
	return event.TransactionID != "" && event.TransactionID == twin.TransactionID &&
		event.TransactionType == twin.TransactionType &&
		(event.StoreOnly || twin.StoreOnly || event.Source == activity.FromStore && twin.Source != activity.FromStore)
}

// joinReports makes one row of two reports, with the store's word on the money and the
// app's on the person. It returns false if the stored row had it all.
func joinReports(tx *storage.Tx, twin, event activity.Event) (changed bool, err error) {
	joined, signed := twin, event
	if twin.StoreOnly && !event.StoreOnly {
		joined, signed = event, twin
		joined.Seq, joined.ID, joined.CreatedAt = twin.Seq, twin.ID, twin.CreatedAt
	}
	joined.Source, joined.Store, joined.Environment = activity.FromStore, signed.Store, signed.Environment
	joined.OriginalTransactionID = cmp.Or(signed.OriginalTransactionID, joined.OriginalTransactionID)
	joined.ProductID = cmp.Or(signed.ProductID, joined.ProductID)
	joined.PurchaseType = cmp.Or(signed.PurchaseType, joined.PurchaseType)
	if joined.Quantity = cmp.Or(signed.Quantity, joined.Quantity); signed.Revenue != nil {
		joined.Revenue, joined.Currency = signed.Revenue, signed.Currency
	}
	markSandbox(&joined)
	if joined, err = credited(tx, joined); err != nil || reflect.DeepEqual(twin, joined) {
		return false, err
	}
	if err := revenue.Change(tx, twin, &joined); err != nil {
		return false, err
	}
	return true, passOnCredit(tx, joined, generations)
}

// markSandbox tells those who read events, unless the metadata is no object.
func markSandbox(event *activity.Event) {
	const key, value = "store_environment", `"Sandbox"`
	if event.Environment != activity.Sandbox {
		return
	}
	var metadata map[string]json.RawMessage
	isObject := json.Unmarshal([]byte(cmp.Or(event.Metadata, "{}")), &metadata) == nil && metadata != nil
	if isObject && string(metadata[key]) != value {
		metadata[key] = json.RawMessage(value)
		marked, _ := json.Marshal(metadata) // every value has just been parsed
		event.Metadata = storage.JSON(marked)
	}
}

// inherit gives a renewal, a refund or a cancel what follows from its purchase.
func inherit(event *activity.Event, purchase activity.Event) {
	event.Credit, event.Basis = purchase.Credit, activity.ByPurchase
	if event.StoreOnly { // so that it is in its customer's total, export and erasure
		event.CustomerID, event.DeviceID = purchase.CustomerID, purchase.DeviceID
	}
	if event.TransactionType == activity.Purchase {
		return
	}
	event.LinkOpen = purchase.LinkOpen // a refund comes off the link that earned the money
	if purchase.Environment == activity.Sandbox {
		event.Environment = activity.Sandbox
	}
}
