package billing

import (
	"cmp"
	"encoding/json"

	"tapline/storage"
	"tapline/storage/activity"
)

// stripeObject fills in what it says of an event.
type stripeObject interface{ describe(*Event) error }

func stripeObjectOf(eventType string) stripeObject {
	switch eventType {
	case "checkout.session.completed", "checkout.session.async_payment_succeeded":
		return &checkoutSession{}
	case "invoice.paid", "invoice.payment_succeeded":
		return &invoice{}
	case "invoice_payment.paid":
		return &invoicePayment{}
	case "payment_intent.succeeded":
		return &paymentIntent{}
	case "charge.refunded":
		return &refundedCharge{}
	case "charge.dispute.closed":
		return &dispute{}
	case "customer.subscription.created", "customer.subscription.updated", "customer.subscription.deleted":
		return &stripeSubscription{}
	}
	return nil
}

// ReadStripe reads an event in the shapes from before and after API version
// 2025-03-31. With an error it returns what may be logged.
func ReadStripe(body []byte) (event Event, err error) {
	var sent struct {
		ID      string `json:"id"`
		Type    string `json:"type"`
		Created int64  `json:"created"`
		Live    *bool  `json:"livemode"`
		Data    struct {
			Object json.RawMessage `json:"object"`
		} `json:"data"`
	}
	unreadable := decode(body, &sent)
	if cut(sent.ID, longestID) == "" || sent.Type == "" {
		return event, cmp.Or(unreadable, errNoEvent)
	}
	n := &event.Notification
	n.ID, n.Type, n.SentAt = storage.Cut(sent.ID, longestID), cut(sent.Type, longestID), fromSeconds(sent.Created)
	n.Store, n.Environment = activity.Stripe, activity.Production
	if sent.Live != nil && !*sent.Live {
		n.Environment = activity.Sandbox
	}
	object := stripeObjectOf(sent.Type)
	if object == nil {
		return event, nil
	} else if unreadable != nil {
		return event, unreadable
	}
	if err := decode(sent.Data.Object, object); err != nil {
		return event, err
	}
	event.Sale.At, event.Sale.Store, event.Sale.Environment = n.SentAt, n.Store, n.Environment
	if err := object.describe(&event); err != nil {
		return event, err
	}
	if n.Effect != "" && len(event.PaymentIDs) == 0 {
		return event, errNoPayment
	} else if n.Effect != "" {
		event.Sale.TransactionID = event.PaymentIDs[0]
	}
	return event, nil
}
