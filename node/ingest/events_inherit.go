package ingest

import (
	"cmp"
	"encoding/json"

	"tapline/storage"
	"tapline/storage/activity"
)

// onlySandbox is the metadata of a test purchase that was sent with none.
const onlySandbox storage.JSON = `{"store_environment":"Sandbox"}`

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
		event.DeviceID = purchase.DeviceID
		event.CustomerID = cmp.Or(ownCustomer(*event), purchase.CustomerID)
	}
	if event.TransactionType != activity.Purchase {
		event.LinkOpen = purchase.LinkOpen // a refund comes off the link that earned the money
	}
	followMoney(event, purchase, event.Undoes(purchase.EventReport))
}

// followMoney makes what follows from a test purchase a test, and gives a refund
// that has no amount of its own its share of the very purchase that it undoes.
func followMoney(event *activity.Event, purchase activity.Event, undoesIt bool) {
	if undoesIt && event.Terms.Share != (activity.Share{}) {
		event.Revenue, event.Currency = event.Terms.Share.Of(purchase.Revenue), purchase.Currency
	}
	if undoesIt && event.TransactionType == activity.Refund {
		event.Proceeds = cmp.Or(purchase.ProceedsOf(event.Revenue), event.Proceeds)
	}
	isLiveCharge := event.TransactionType == activity.Purchase && event.Environment != "" && event.Store != activity.Play
	if purchase.Environment != activity.Sandbox || isLiveCharge {
		return
	}
	event.Environment = activity.Sandbox
	if event.Source == activity.FromStore || event.TransactionType == activity.Purchase {
		markSandbox(event)
	}
}

// ownCustomer is the customer that a report named, and none that it inherited.
func ownCustomer(event activity.Event) storage.Text {
	if event.CustomerImplied || event.StoreOnly && !event.Terms.NamesCustomer {
		return ""
	}
	return event.CustomerID
}
