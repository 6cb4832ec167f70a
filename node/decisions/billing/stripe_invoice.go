package billing

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/shopspring/decimal"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

type invoice struct {
	ID          reference `json:"id"`
	Customer    reference `json:"customer"`
	Metadata    metadata  `json:"metadata"`
	Reason      string    `json:"billing_reason"`
	Currency    string    `json:"currency"`
	Paid        int64     `json:"amount_paid"`
	Subtotal    int64     `json:"subtotal"` // before any discount
	Total       int64     `json:"total"`
	BeforeTax   *int64    `json:"total_excluding_tax"`
	Transitions struct {
		PaidAt int64 `json:"paid_at"`
	} `json:"status_transitions"`
	Lines struct {
		Data []invoiceLine `json:"data"`
	} `json:"lines"`

	// The new shape.
	Parent struct {
		Details subscriptionDetails `json:"subscription_details"`
	} `json:"parent"`
	Payments struct {
		Data []invoicePayment `json:"data"`
	} `json:"payments"`

	// The old one.
	Subscription reference           `json:"subscription"`
	Details      subscriptionDetails `json:"subscription_details"`
	Intent       reference           `json:"payment_intent"`
	Charge       reference           `json:"charge"`
}

type subscriptionDetails struct {
	Subscription reference `json:"subscription"`
	Metadata     metadata  `json:"metadata"`
}

type invoiceLine struct {
	Metadata    metadata `json:"metadata"`
	Description string   `json:"description"`
	Period      struct {
		Start int64 `json:"start"`
	} `json:"period"`

	// The new shape.
	Parent struct {
		Details billedItem `json:"subscription_item_details"`
	} `json:"parent"`
	Pricing struct {
		Details price `json:"price_details"`
	} `json:"pricing"`

	// The old one.
	billedItem
	Price price `json:"price"`
}

type billedItem struct {
	Item      reference `json:"subscription_item"`
	Proration bool      `json:"proration"`
}

type price struct {
	Product    reference `json:"product"`
	UnitAmount *int64    `json:"unit_amount"` // only in the old shape
}

// billedByQuantity begins the description of a line that is no trial, as in "1 × Basic (at $0.00 / month)".
var billedByQuantity = regexp.MustCompile(`^\d[^×]*×`)

// isTrial is for a line that costs nothing. In the new shape a trial's unit amount is 0 like a
// free plan's, and only the description tells them apart.
func (l invoiceLine) isTrial() bool {
	isFree := l.Price.UnitAmount != nil && *l.Price.UnitAmount == 0
	return cmp.Or(l.Parent.Details, l.billedItem).Item != "" && !isFree && !billedByQuantity.MatchString(l.Description)
}

func (i *invoice) describe(event *Event) error {
	subscriptionID := cmp.Or(i.Parent.Details.Subscription, i.Subscription)
	names := slices.Concat(i.Metadata.names(), i.Parent.Details.Metadata.names(), i.Details.Metadata.names())
	ids := []reference{i.ID, i.Intent, i.Charge}
	for _, payment := range i.Payments.Data {
		ids = append(ids, payment.Payment.Intent, payment.Payment.Charge)
	}
	for _, line := range i.Lines.Data {
		names = append(names, line.Metadata.names()...)
		product := cmp.Or(line.Pricing.Details.Product, line.Price.Product)
		event.Sale.ProductID = cmp.Or(event.Sale.ProductID, storage.Text(product))
		if billed := cmp.Or(line.Parent.Details, line.billedItem); billed.Item != "" && !billed.Proration {
			ids = append(ids, reference(revenue.DatedPeriodID(storage.Text(billed.Item), line.Period.Start)))
		}
	}
	event.Buyer, event.PaymentIDs = stripeBuyer(names, subscriptionID, i.Customer), distinct(ids...)
	event.Sale.At = cmp.Or(fromSeconds(i.Transitions.PaidAt), event.Sale.At)
	event.Sale.Terms.AsOf = event.Sale.At // so that its amount replaces that of its checkout, which has no such time
	if i.Paid == 0 && i.Subtotal == 0 && i.Reason == "subscription_create" && slices.ContainsFunc(i.Lines.Data, invoiceLine.isTrial) {
		event.Sale.Trial = activity.TrialStarted
	}
	if err := event.sell(i.Paid, i.Currency, subscriptionID); err != nil {
		return err
	}
	if i.BeforeTax != nil {
		event.takeOffTax(i.Total, *i.BeforeTax)
	}
	return nil
}

// sell makes the event a purchase, unless nothing was paid and no trial began.
func (e *Event) sell(amount int64, currency string, subscriptionID reference) error {
	if amount == 0 && e.Sale.Trial == "" {
		return nil
	}
	e.Notification.Effect, e.Sale.PurchaseType = activity.Purchase, oneTime
	if subscriptionID != "" {
		e.Sale.PurchaseType, e.Sale.OriginalTransactionID = subscription, storage.Text(subscriptionID)
	}
	return setAmount(&e.Sale, amount, currency)
}

// takeOffTax gives the proceeds. Stripe's own fee is in no event.
func (e *Event) takeOffTax(total, beforeTax int64) {
	if e.Sale.Revenue == nil {
		return
	}
	e.Sale.Proceeds = e.Sale.Revenue
	if 0 <= beforeTax && beforeTax < total {
		e.Sale.Proceeds = new(e.Sale.Revenue.Scale(decimal.NewFromInt(beforeTax), decimal.NewFromInt(total)))
	}
}

// invoicePayment is all that ties a charge to its invoice in the new shape.
type invoicePayment struct {
	Invoice reference `json:"invoice"`
	Payment struct {
		Intent reference `json:"payment_intent"`
		Charge reference `json:"charge"`
	} `json:"payment"`
}

func (p *invoicePayment) describe(event *Event) error {
	event.PaymentIDs = distinct(p.Invoice, p.Payment.Intent, p.Payment.Charge)
	return nil
}
