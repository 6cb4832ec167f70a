package reports_test

import (
	"testing"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/money"
	"tapline/storage/reports"
	"tapline/storage/revenue"
	"tapline/testenv/reporttest"
)

func TestRevenueIsRightBeforeAChangeOfCurrencyHasReachedIt(t *testing.T) {
	t.Parallel()
	o := reporttest.Start(t)
	o.AddRates()
	bought := reporttest.Purchase(1, 10)
	bought["customer_id"] = "alice"
	o.Send(o.Install("phone", ""), bought, object{"type": "conversion", "revenue": 4, "currency": "USD"}, reporttest.Refund(1, 2))
	o.Advance(day)
	convert := func(limit int) {
		o.Write(func(tx *storage.Tx) error { _, err := revenue.ConvertSome(tx, o.ID, limit); return err })
	}
	for _, change := range []struct {
		currency string
		perEuro  money.Amount
	}{{"USD", 2}, {"JPY", 160}, {"EUR", 1}, {"JPY", 160}} {
		// As the command does, but with no job to follow it.
		o.Write(func(tx *storage.Tx) error {
			account, err := accounts.ByID(tx, o.ID)
			if err != nil {
				return err
			}
			return revenue.SetCurrency(tx, account, change.currency)
		})
		total := (10 * change.perEuro * money.Unit).String()
		for _, step := range []func(){func() {}, func() { convert(1) }, func() { o.Run("rollups") }} {
			step()
			o.Want("group_by=none&event=revenue,ltv", total+"|"+total)
			history, err := reports.HistoryOf(o.DB.Reader(t.Context()), o.ID, "alice")
			if o.Check(err); history.Revenue != 10*change.perEuro*money.Unit {
				t.Errorf("in %s, the customer's revenue is %s", change.currency, history.Revenue)
			}
		}
	}
}
