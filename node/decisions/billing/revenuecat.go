package billing

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/storage/revenue"
)

const anonymousPrefix = "$RCAnonymousID:"

var revenueCatEffects = map[string]storage.Text{
	"INITIAL_PURCHASE": activity.Purchase, "RENEWAL": activity.Purchase, "NON_RENEWING_PURCHASE": activity.Purchase,
	"CANCELLATION": activity.Cancel, "REFUND_REVERSED": revenue.Reversal,
}

// Any other store keeps RevenueCat's name for it, in lower case.
var revenueCatStores = map[string]storage.Text{
	"APP_STORE": activity.AppStore, "MAC_APP_STORE": activity.AppStore, "PLAY_STORE": activity.Play,
}

type revenueCatEvent struct {
	ID             string   `json:"id"`
	Type           string   `json:"type"`
	SentAt         int64    `json:"event_timestamp_ms"`
	Environment    string   `json:"environment"`
	Store          string   `json:"store"`
	UserID         string   `json:"app_user_id"`
	OriginalUserID string   `json:"original_app_user_id"`
	Aliases        []string `json:"aliases"`

	TransactionID   string `json:"transaction_id"`
	OriginalID      string `json:"original_transaction_id"`
	RenewalNumber   int64  `json:"renewal_number"`
	ProductID       string `json:"product_id"`
	PurchasedAt     int64  `json:"purchased_at_ms"`
	ExpiresAt       int64  `json:"expiration_at_ms"`
	PeriodType      string `json:"period_type"`
	CancelReason    string `json:"cancel_reason"`
	TrialConversion bool   `json:"is_trial_conversion"`
	FamilyShare     bool   `json:"is_family_share"`

	Dollars    json.Number `json:"price"`
	Price      json.Number `json:"price_in_purchased_currency"`
	Currency   string      `json:"currency"`
	Tax        *float64    `json:"tax_percentage"`
	Commission *float64    `json:"commission_percentage"`
}

// ReadRevenueCat reads a webhook's body. With an error it returns what may be logged.
func ReadRevenueCat(body []byte) (Event, error) {
	var envelope struct {
		Event revenueCatEvent `json:"event"`
	}
	unreadable := decode(body, &envelope)
	sent := envelope.Event
	if cut(sent.ID, longestID) == "" || sent.Type == "" {
		return Event{}, cmp.Or(unreadable, errNoEvent)
	}
	event := Event{Notification: sent.notification()}
	if sent.TransactionID != "" || event.Notification.Effect != "" || sent.Type == "SUBSCRIBER_ALIAS" {
		event.Buyer = sent.buyer() // other events are about people who may never buy
	}
	if event.Notification.Effect == "" {
		return event, nil // whatever its other fields hold
	} else if unreadable != nil {
		return event, unreadable
	}
	event.Sale = sent.sale(event.Notification)
	if event.Sale.Store == activity.Stripe {
		event.PaymentIDs = distinct(event.Sale.TransactionID, sent.period())
	}
	if event.Notification.Effect == activity.Cancel {
		return event, nil
	}
	err := sent.price(&event.Sale)
	return event, err
}

func (e revenueCatEvent) notification() (n revenue.Notification) {
	n.ID, n.SentAt = storage.Cut(e.ID, longestID), storage.Time(e.SentAt)
	n.Type, n.Subtype = cut(e.Type, longestID), cut(e.CancelReason, longestID)
	n.Store = cmp.Or(revenueCatStores[e.Store], cut(strings.ToLower(e.Store), longestID), activity.ReportedByRevenueCat)
	n.Environment, n.Effect = activity.Production, revenueCatEffects[e.Type]
	if e.Environment == "SANDBOX" || e.Store == "TEST_STORE" {
		n.Environment = activity.Sandbox
	}
	switch {
	case e.FamilyShare || e.Store == "PROMOTIONAL": // the recipient paid nothing
		n.Effect = ""
	case n.Effect == activity.Cancel && e.CancelReason == "CUSTOMER_SUPPORT":
		n.Effect = activity.Refund
	}
	return n
}

func (e revenueCatEvent) buyer() (buyer revenue.Buyer) {
	for _, id := range distinct(slices.Concat([]string{e.UserID, e.OriginalUserID}, e.Aliases)...) {
		if strings.HasPrefix(string(id), anonymousPrefix) {
			buyer.Handles = append(buyer.Handles, id)
		} else {
			buyer.Names = append(buyer.Names, id)
		}
	}
	return buyer
}

func (e revenueCatEvent) sale(n revenue.Notification) activity.EventReport {
	sale := activity.EventReport{
		Store: n.Store, Environment: n.Environment, ProductID: cut(e.ProductID, longestName),
		TransactionID: e.transactionID(n.Store), OriginalTransactionID: cut(e.OriginalID, longestID),
		PurchaseType: subscription, At: n.SentAt,
	}
	if e.Type == "NON_RENEWING_PURCHASE" || n.Effect != activity.Purchase && e.ExpiresAt == 0 {
		sale.PurchaseType = oneTime
	}
	if n.Effect != activity.Purchase {
		return sale
	}
	sale.At = cmp.Or(storage.Time(e.PurchasedAt), n.SentAt)
	if sale.Store == activity.AppStore { // which refunds what an upgrade leaves of a period
		sale.Terms.Starts, sale.Terms.Ends = storage.Time(e.PurchasedAt), storage.Time(e.ExpiresAt)
	}
	if e.TrialConversion {
		sale.Trial = activity.TrialConverted
	} else if e.PeriodType == "TRIAL" {
		sale.Trial = activity.TrialStarted
	}
	return sale
}

// transactionID tells a subscription's periods apart where the store's id does not.
func (e revenueCatEvent) transactionID(store storage.Text) storage.Text {
	id := cmp.Or(cut(e.TransactionID, longestID), cut(e.ID, longestID))
	repeated := store != activity.AppStore && store != activity.Play && e.TransactionID == e.OriginalID
	switch {
	case e.period() != "" && e.RenewalNumber == 0:
		return e.period()
	case e.period() != "" || repeated && e.RenewalNumber > 1:
		return revenue.NumberedPeriodID(id, e.RenewalNumber)
	}
	return id
}

// period is empty unless the transaction is a subscription at Stripe.
func (e revenueCatEvent) period() storage.Text {
	ofSubscription := strings.HasPrefix(e.TransactionID, "si_") || strings.HasPrefix(e.TransactionID, "sub_")
	if e.Store != "STRIPE" || !ofSubscription {
		return ""
	}
	return revenue.DatedPeriodID(cut(e.TransactionID, longestID), e.PurchasedAt/1000)
}

// price prefers what the buyer paid to RevenueCat's conversion into dollars.
func (e revenueCatEvent) price(sale *activity.EventReport) error {
	digits, currency := e.Price, strings.ToUpper(e.Currency)
	if digits == "" || !currencyShape.MatchString(currency) {
		digits, currency = e.Dollars, "USD"
	}
	if digits == "" {
		return nil
	}
	amount, err := money.Parse(strings.TrimPrefix(string(digits), "-")) // a refund's is negative
	if err != nil {
		return fmt.Errorf("has a price that %w", err)
	}
	sale.Revenue, sale.Currency = &amount, storage.Text(currency)
	if e.Tax != nil && e.Commission != nil {
		whole := decimal.NewFromInt(1)
		kept := whole.Sub(decimal.NewFromFloat(*e.Tax)).Sub(decimal.NewFromFloat(*e.Commission))
		sale.Proceeds = new(max(0, min(amount, amount.Scale(kept, whole))))
	}
	return nil
}
