package activity

import (
	"github.com/shopspring/decimal"

	"tapline/storage"
	"tapline/storage/money"
)

// Stripe is the Store of a payment on the web, whether Stripe or RevenueCat reports it.
const Stripe storage.Text = "stripe"

// ProceedsOf returns as much of an amount, in any currency, as the proceeds are of the revenue.
// It is nil if either is unknown.
func (r *EventReport) ProceedsOf(amount *money.Amount) *money.Amount {
	switch {
	case amount == nil || r.Proceeds == nil || r.Revenue == nil:
		return nil
	case *amount == 0:
		return new(money.Amount)
	case *r.Revenue == 0:
		return nil
	}
	return new(amount.Scale(decimal.NewFromInt(int64(*r.Proceeds)), decimal.NewFromInt(int64(*r.Revenue))))
}

// BaseProceedsSQL is ProceedsOf for BaseAmountSQL, so proceeds follow every rate and currency that revenue does.
func BaseProceedsSQL(event, accountID string) string {
	share := `(1.0 * ` + event + `.proceeds / max(` + event + `.revenue, 1))`
	return `CAST(round(` + BaseAmountSQL(event, accountID) + ` * ` + share + `) AS INTEGER)`
}

// NetProceedsSQL is NetRevenueSQL after tax and commission. It is NULL where those are unknown.
func NetProceedsSQL(event, accountID string) string {
	return BaseProceedsSQL(event, accountID) + ` * ` + SignSQL(event)
}
