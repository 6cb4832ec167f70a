package webhooks

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
)

const listedAtOnce = 200

// EachListed visits the conversions in a destination's file, oldest first. Each is judged
// again, so that one leaves the file when its person refuses or its purchase turns out a test.
func EachListed(q storage.Querier, r Receiver, now storage.Time, visit func(*Conversion) error) error {
	for after := int64(0); ; {
		page, err := storage.All[Delivery](q, `SELECT * FROM webhook_deliveries INDEXED BY webhook_deliveries_by_webhook
			WHERE webhook_id = ? AND seq > ? AND status = ? ORDER BY seq LIMIT ?`, r.ID, after, Delivered, listedAtOnce)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, d := range page {
			j, err := Judge(q, r, d, now)
			if err == nil && !j.Skip {
				err = visit(j.Conversion)
			}
			if err != nil {
				return err
			}
		}
		after = page[len(page)-1].Seq
	}
}

// Adjustment is what a refund leaves of its purchase.
type Adjustment struct {
	Purchase *Conversion
	Left     Value // not above zero once all is paid back
}

// AdjustmentOf returns nil unless a refund undoes a purchase that the destination can have been told of.
func AdjustmentOf(q storage.Querier, r Receiver, refund *Conversion, now storage.Time) (*Adjustment, error) {
	purchases, err := activity.PurchasesUndoneBy(q, refund.Event)
	if err != nil || len(purchases) == 0 || purchases[0].ReceivedAt() < r.CreatedAt {
		return nil, err
	}
	purchase, err := eventConversion(q, purchases[0])
	if err != nil || purchase.Paid() == nil || purchase.judge(r, now, now).Skip {
		return nil, err
	}
	refunds, err := activity.RefundsOf(q, purchase.Event)
	if err != nil {
		return nil, err
	}
	left := *purchase.Paid()
	for _, other := range refunds {
		amount, err := refundedBy(q, other, purchase.Event)
		if err != nil || amount == nil {
			return nil, err
		} else if other.CreatedAt <= refund.Event.CreatedAt {
			left.Amount -= *amount
		}
	}
	return &Adjustment{purchase, left}, nil
}

// refundedBy returns what a refund takes off a purchase, in that one's currency, or nil while no rate is known.
func refundedBy(q storage.Querier, refund, purchase activity.Event) (*money.Amount, error) {
	undone, err := activity.PurchasesUndoneBy(q, refund)
	switch {
	case err != nil || len(undone) == 0 || undone[0].Seq != purchase.Seq || refund.Revenue == nil:
		return new(money.Amount), err
	case refund.Currency == purchase.Currency:
		return refund.Revenue, nil
	}
	return money.Convert(q, *refund.Revenue, string(refund.Currency), string(purchase.Currency), purchase.CreatedAt)
}
