package revenue_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/reports"
	"tapline/testenv"
)

func (o *orchard) setRate(currency string, ago time.Duration, rate string) {
	date := reports.DayOf(storage.At(o.Clock().Add(-ago)))
	o.Exec(`INSERT INTO fx_rates (currency, date, rate) VALUES (?, ?, ?)`, currency, int64(date), rate)
}

// tillWithRates has a dollar that was worth half a euro ten days ago, and is worth a quarter now.
func tillWithRates(t *testing.T) (s *till, earlier object) {
	s = openTill(t)
	s.setRate("USD", 11*day, "2")
	s.setRate("USD", day, "4")
	return s, object{"purchased_at_ms": s.Clock().Add(-10 * day).UnixMilli()}
}

var inDollars = object{"currency": "USD"}

func TestARefundHasItsPurchasesRateInEveryOrder(t *testing.T) {
	s, earlier := tillWithRates(t)
	inEveryOrder([]func(string){
		func(mark string) { s.server(object{"transaction_id": mark, "revenue": 10, "currency": "USD"}) },
		func(mark string) { s.revenueCat("INITIAL_PURCHASE", mark, inDollars, earlier) },
		func(mark string) { s.revenueCat("CANCELLATION", mark, inDollars, refunded) },
	}, func(mark string) { s.wantSales(mark, "revenue_base", "5000000", "5000000") })

	inEveryOrder([]func(string){
		func(mark string) { s.revenueCat("INITIAL_PURCHASE", "own"+mark, inDollars, earlier) },
		func(mark string) {
			part := object{"transaction_type": "refund", "transaction_id": "own" + mark + "r", "revenue": 4}
			s.server(overlaid(part, inDollars, object{"original_transaction_id": "own" + mark}))
		},
	}, func(mark string) { s.wantSales("own"+mark, "revenue_base", "5000000", "2000000") })
}

func TestARefundUndoesItsPurchaseAfterAnErasureAndInAnotherCurrency(t *testing.T) {
	testenv.Slow(t, "waits for conversions")
	s, earlier := tillWithRates(t)
	s.setRate("GBP", 11*day, "3")
	s.revenueCat("INITIAL_PURCHASE", "erased", inDollars, earlier)
	s.revenueCat("INITIAL_PURCHASE", "kept", inDollars, earlier, object{"app_user_id": "bo"})
	s.setRate("USD", 10*day, "3") // published after the purchases were converted
	s.eraseBuyer()
	s.revenueCat("CANCELLATION", "erased", inDollars, refunded)
	s.revenueCat("CANCELLATION", "kept", inDollars, refunded, object{"app_user_id": "bo"})
	s.awaitTotal(0, "[]")

	s.setRate("GBP", day, "5")
	s.Owner.Put("settings/currency", object{"currency": "GBP"}).Want(http.StatusOK)
	for _, table := range []string{"events", "erased_events"} {
		s.AwaitCount(2, `SELECT count(*) FROM `+table+` WHERE base_currency = 'GBP' AND revenue_base = 10000000`)
	}
	s.awaitTotal(0, "[]")
}

func TestAnUndatedRefundDoesNotUndoAReversal(t *testing.T) {
	o := start(t)
	o.notify("ONE_TIME_CHARGE", "1", nil)
	o.notify("REFUND", "1", nil)
	o.notify("REFUND_REVERSED", "1", nil).Has("outcome", "updated")
	o.Advance(day)
	o.report(object{"transaction_id": "1", "transaction_type": "refund", "revenue": 4.99}).Want(http.StatusOK)
	o.Settle()
	o.wantTotal("30d", 4.99)
}

func TestStripesLaterRefundsAndLostDisputesCountOnTheirOwnDays(t *testing.T) {
	testenv.Slow(t, "plays a payment three ways")
	ago := func(days time.Duration) object { return object{"created": time.Now().Add(-days * day).Unix()} }
	closed := func(status string) object {
		return object{"id": "du_1", "charge": "ch_1", "payment_intent": "pi_1", "amount": 200, "status": status}
	}
	for _, way := range []string{"plain", "tied last", "erased"} {
		t.Run(way, func(t *testing.T) {
			s := openTill(t)
			s.stripe("checkout.session.completed", session("1", byAda))
			if way != "tied last" {
				s.stripe("invoice_payment.paid", paymentOf("1"))
			}
			s.stripe("charge.refunded", charge("1", 300), ago(20))
			if way == "erased" {
				s.eraseBuyer()
			}
			s.stripe("charge.refunded", charge("1", 900), ago(10)).Has("outcome", "recorded")
			s.stripe("charge.refunded", charge("1", 900), ago(10)).Has("outcome", "duplicate")
			s.stripe("charge.refunded", charge("1", 300), ago(20)).Has("outcome", "duplicate")
			s.stripe("charge.dispute.closed", closed("won")).Has("outcome", "ignored")
			s.stripe("charge.dispute.closed", closed("lost")).Has("outcome", "recorded")
			s.stripe("invoice_payment.paid", paymentOf("1"))
			s.stripe("charge.dispute.closed", closed("lost")).Has("outcome", "duplicate")
			s.wantRevenue(1)
			s.wantTotal("7d", 10)
			s.Owner.Get("analytics?group_by=none&event=revenue&start="+dateIn(-15)+"&end="+dateIn(0)).Has("data.0.revenue", 4)
			if way != "erased" {
				s.wantSales("_1", "sum(proceeds); count(customer_id)", "19166667|4")
			}
		})
	}
}

func TestFourReportersOfAPurchaseAndItsRefundLeaveNothing(t *testing.T) {
	testenv.Slow(t, "plays shuffled orders")
	s, earlier := tillWithRates(t)
	signed := func() object {
		return object{"price": 5000, "currency": "USD", "purchaseDate": earlier["purchased_at_ms"]}
	}
	sent := func(id, kind string, amount int) object {
		return object{"transaction_id": id, "transaction_type": kind, "revenue": amount, "currency": "USD"}
	}
	steps := []func(id string){
		func(id string) { s.report(sent(id, "purchase", 3)) },
		func(id string) { s.report(sent(id, "refund", 3)) },
		func(id string) { s.server(sent(id, "purchase", 4)) },
		func(id string) { s.server(sent(id, "refund", 4)) },
		func(id string) { s.notify("ONE_TIME_CHARGE", id, signed()) },
		func(id string) { s.notify("REFUND", id, signed()) },
		func(id string) { s.revenueCat("NON_RENEWING_PURCHASE", id, inDollars, earlier) },
		func(id string) { s.revenueCat("CANCELLATION", id, inDollars, refunded) },
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 8 {
		order := random.Perm(len(steps))
		id := fmt.Sprint(order)
		for _, i := range order {
			steps[i](id)
			s.Settle()
		}
		s.wantSales(id, "revenue_base; reported_by; customer_id", "2500000|store|ada", "2500000|store|ada")
	}
	s.awaitTotal(0, "[]")
}

func TestATinyPurchaseDoesNotSetARefundsRate(t *testing.T) {
	s, _ := tillWithRates(t)
	s.server(object{"transaction_id": "tiny", "revenue": 0.000002, "currency": "USD"})
	s.revenueCat("CANCELLATION", "tiny", inDollars, refunded)
	s.wantSales("tiny", "revenue_base", "1", "2500000")
}
