package billing

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/activity"
)

type checkoutSession struct {
	ID           reference `json:"id"`
	Invoice      reference `json:"invoice"`
	Intent       reference `json:"payment_intent"`
	Subscription reference `json:"subscription"`
	Customer     reference `json:"customer"`
	Reference    string    `json:"client_reference_id"`
	Metadata     metadata  `json:"metadata"`
	Mode         string    `json:"mode"`
	Status       string    `json:"payment_status"`
	Currency     string    `json:"currency"`
	Total        int64     `json:"amount_total"`
	Details      *struct {
		Tax int64 `json:"amount_tax"`
	} `json:"total_details"`
}

func (s *checkoutSession) describe(event *Event) error {
	event.Buyer = stripeBuyer(append(s.Metadata.names(), s.Reference), s.Subscription, s.Customer)
	event.PaymentIDs = distinct(s.Invoice, s.Intent, s.ID)
	// A subscription's money also comes as an invoice, which nothing else would tie to this.
	untied := s.Mode == "subscription" && s.Invoice == ""
	if s.Status == "unpaid" || untied {
		return nil
	}
	// One that costs nothing is a trial or a free plan, and its invoice says which.
	if err := event.sell(s.Total, s.Currency, s.Subscription); err != nil {
		return err
	}
	if s.Details != nil {
		event.takeOffTax(s.Total, s.Total-s.Details.Tax)
	}
	return nil
}

type paymentIntent struct {
	ID       reference `json:"id"`
	Invoice  reference `json:"invoice"` // in the old shape
	Charge   reference `json:"latest_charge"`
	Customer reference `json:"customer"`
	Metadata metadata  `json:"metadata"`
	Currency string    `json:"currency"`
	Received int64     `json:"amount_received"`
}

// In the new shape an intent does not say whether it pays an invoice. One that
// does has no metadata, so only one that names its customer is a sale.
func (p *paymentIntent) describe(event *Event) error {
	event.Buyer = stripeBuyer(p.Metadata.names(), p.Customer)
	event.PaymentIDs = distinct(p.Invoice, p.ID, p.Charge)
	if p.Invoice != "" || len(event.Buyer.Names) == 0 {
		return nil
	}
	return event.sell(p.Received, p.Currency, "")
}

type refundedCharge struct {
	ID       reference `json:"id"`
	Invoice  reference `json:"invoice"` // in the old shape
	Intent   reference `json:"payment_intent"`
	Customer reference `json:"customer"`
	Metadata metadata  `json:"metadata"`
	Currency string    `json:"currency"`
	Refunded int64     `json:"amount_refunded"` // so far
	Captured *bool     `json:"captured"`
}

func (c *refundedCharge) describe(event *Event) error {
	event.Buyer = stripeBuyer(c.Metadata.names(), c.Customer)
	event.PaymentIDs = distinct(c.Invoice, c.Intent, c.ID)
	releasedHold := c.Captured != nil && !*c.Captured
	if c.Refunded == 0 || releasedHold {
		return nil
	}
	event.Notification.Effect = activity.Refund
	return setAmount(&event.Sale, c.Refunded, c.Currency)
}

type dispute struct {
	Charge   reference `json:"charge"`
	Intent   reference `json:"payment_intent"`
	Status   string    `json:"status"`
	Currency string    `json:"currency"`
	Amount   int64     `json:"amount"`
}

// A lost dispute takes its amount on top of any refund.
func (d *dispute) describe(event *Event) error {
	if d.Status != "lost" {
		return nil
	}
	event.Notification.Effect, event.PaymentIDs = activity.Refund, distinct(d.Intent, d.Charge)
	event.Sale.Name, event.Sale.Terms.IsFurther = "dispute", true
	return setAmount(&event.Sale, d.Amount, d.Currency)
}

type stripeSubscription struct {
	ID          reference `json:"id"`
	Invoice     reference `json:"latest_invoice"`
	Customer    reference `json:"customer"`
	Metadata    metadata  `json:"metadata"`
	Status      string    `json:"status"`
	CanceledAt  int64     `json:"canceled_at"` // when it was asked for
	AtPeriodEnd bool      `json:"cancel_at_period_end"`
}

// A cancel is of the latest invoice, so asking for it and its taking effect are one.
func (s *stripeSubscription) describe(event *Event) error {
	event.Buyer = stripeBuyer(s.Metadata.names(), s.ID, s.Customer)
	ended := event.Notification.Type == "customer.subscription.deleted"
	neverPaid := s.Status == "incomplete_expired"
	if neverPaid || !ended && !s.AtPeriodEnd && s.CanceledAt == 0 {
		return nil
	}
	event.Notification.Effect, event.PaymentIDs = activity.Cancel, distinct(cmp.Or(s.Invoice, s.ID))
	event.Sale.PurchaseType, event.Sale.OriginalTransactionID = subscription, storage.Text(s.ID)
	event.Sale.At = cmp.Or(fromSeconds(s.CanceledAt), event.Sale.At)
	return nil
}
