package revenue

import (
	"github.com/shopspring/decimal"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/reports"
)

// A refund is converted at its purchase's rate, so that a full one leaves nothing behind.
// Either can come first, and the purchase's rate can come after both.

// PriceLike gives a priced refund the rate of its purchase, if that has one between the same currencies.
func PriceLike(refund *activity.Event, purchase activity.Event) {
	if !isConverted(*refund) || !isConverted(purchase) ||
		refund.Currency != purchase.Currency || refund.BaseCurrency != purchase.BaseCurrency {
		return
	}
	if *refund.Revenue > *purchase.Revenue { // it would magnify the purchase's rounding
		return
	}
	base, sent := decimal.NewFromInt(int64(*purchase.RevenueBase)), decimal.NewFromInt(int64(*purchase.Revenue))
	refund.RevenueBase = new(refund.Revenue.Scale(base, sent))
}

func isConverted(e activity.Event) bool {
	return e.Revenue != nil && *e.Revenue != 0 && e.RevenueBase != nil && *e.RevenueBase != 0 && e.Currency != e.BaseCurrency
}

func priceLikePurchase(q storage.Querier, source *reports.Source, refund *activity.Event) error {
	if refund.TransactionType != activity.Refund || !isConverted(*refund) {
		return nil
	}
	purchases, err := counterparts(q, source, *refund)
	if len(purchases) > 0 {
		PriceLike(refund, purchases[0])
	}
	return err
}

// RepriceRefunds is for an event that has just been added. Its refund may have come first.
func RepriceRefunds(tx *storage.Tx, purchase activity.Event) error {
	return repriceRefunds(tx, reports.Events, purchase)
}

func repriceRefunds(tx *storage.Tx, source *reports.Source, purchase activity.Event) error {
	if purchase.TransactionType != activity.Purchase || !isConverted(purchase) {
		return nil
	}
	refunds, err := counterparts(tx, source, purchase)
	if err != nil {
		return err
	}
	for _, stored := range refunds {
		if err := followCurrency(tx, source, &stored); err != nil {
			return err
		}
		changed := stored
		if err := priceLikePurchase(tx, source, &changed); err != nil {
			return err
		}
		if !isConverted(stored) || *changed.RevenueBase == *stored.RevenueBase {
			continue
		}
		if err := save(tx, source, stored, changed); err != nil {
			return err
		}
	}
	return nil
}

// counterparts returns a purchase's possible refunds, or a refund's possible purchases with the likeliest first.
func counterparts(q storage.Querier, source *reports.Source, event activity.Event) ([]activity.Event, error) {
	switch {
	case source == reports.ErasedEvents:
		return reports.ErasedCounterparts(q, event)
	case event.TransactionType == activity.Purchase:
		return activity.RefundsOf(q, event)
	}
	return activity.PurchasesUndoneBy(q, event)
}
