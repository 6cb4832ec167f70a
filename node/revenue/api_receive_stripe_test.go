package revenue_test

import (
	"testing"
	"time"

	"tapline/testenv"
)

// These are the objects of a subscription of 12 euros a month, 2 of them tax. Each id ends in a mark.

const periodStart = 1_790_000_000

func session(mark string, changes ...object) object {
	return overlaid(object{
		"id": "cs_" + mark, "mode": "subscription", "payment_status": "paid", "invoice": "in_" + mark,
		"subscription": "sub_" + mark, "customer": "cus_" + mark, "payment_intent": nil,
		"amount_subtotal": 1000, "amount_total": 1200, "total_details": object{"amount_tax": 200},
	}, changes...)
}

func baseInvoice(mark, id string) object {
	return object{
		"id": "in_" + id, "customer": "cus_" + mark, "billing_reason": "subscription_cycle",
		"amount_paid": 1200, "subtotal": 1000, "total": 1200, "total_excluding_tax": 1000,
	}
}

func newInvoice(mark, id string, changes ...object) object {
	line := object{
		"period":  object{"start": periodStart},
		"parent":  object{"subscription_item_details": object{"subscription_item": "si_" + id}},
		"pricing": object{"price_details": object{"product": "prod_1"}},
	}
	return overlaid(overlaid(baseInvoice(mark, id), object{
		"parent": object{"subscription_details": object{"subscription": "sub_" + mark}}, "lines": object{"data": []object{line}},
	}), changes...)
}

func oldInvoice(mark, id string) object {
	line := object{"period": object{"start": periodStart}, "subscription_item": "si_" + id, "price": object{"product": "prod_1"}}
	return overlaid(baseInvoice(mark, id), object{
		"subscription": "sub_" + mark, "payment_intent": "pi_" + id, "charge": "ch_" + id, "lines": object{"data": []object{line}},
	})
}

func paymentOf(id string) object {
	return object{"id": "inpay_" + id, "invoice": "in_" + id, "payment": object{"type": "payment_intent", "payment_intent": "pi_" + id}}
}

func charge(id string, refunded int, changes ...object) object {
	return overlaid(object{"id": "ch_" + id, "payment_intent": "pi_" + id, "amount": 1200, "amount_refunded": refunded}, changes...)
}

var byAda = object{"client_reference_id": "ada"}

const stripeColumns = "transaction_type; revenue; proceeds; reported_by; customer_id; matched_slug"

func TestACheckoutItsInvoiceAndItsRefundsInEveryOrder(t *testing.T) {
	testenv.Slow(t, "plays 24 orders")
	s := openTill(t)
	times := inEveryOrder([]func(string){
		func(mark string) { s.stripe("checkout.session.completed", session(mark, byAda)) },
		func(mark string) { s.stripe("invoice.paid", newInvoice(mark, mark)) },
		func(mark string) { s.stripe("invoice_payment.paid", paymentOf(mark)) },
		func(mark string) { s.stripe("charge.refunded", charge(mark, 300)) },
		func(mark string) { s.stripe("charge.refunded", charge(mark, 900)) },
	}, func(mark string) {
		s.wantSales(mark, stripeColumns, "purchase|12000000|10000000|stripe|ada|pears", "refund|9000000|7500000|stripe|ada|pears")
	})
	s.wantRevenue(3 * times)
}

func TestLaterInvoicesBelongToTheCheckoutsCustomerInEveryOrder(t *testing.T) {
	s := openTill(t)
	const bought, back = "purchase|12000000|10000000|stripe|ada|pears", "refund|12000000|10000000|stripe|ada|pears"
	inEveryOrder([]func(string){
		func(mark string) { s.stripe("checkout.session.completed", session(mark, byAda)) },
		func(mark string) { s.stripe("invoice.paid", oldInvoice(mark, mark)) },
		func(mark string) { s.stripe("invoice.paid", oldInvoice(mark, mark+"2")) },
		func(mark string) {
			s.stripe("charge.refunded", charge(mark+"2", 1200, object{"invoice": "in_" + mark + "2"}))
		},
	}, func(mark string) { s.wantSales(mark, stripeColumns, bought, bought, back) })
}

func TestOnePayerCanBuyForTwoCustomers(t *testing.T) {
	s := openTill(t)
	s.identify("bo")
	payer := func(mark string) object { return object{"customer": "cus_of_" + mark} }
	inEveryOrder([]func(string){
		func(mark string) { s.stripe("checkout.session.completed", session(mark+"a", byAda, payer(mark))) },
		func(mark string) { s.stripe("invoice.paid", newInvoice(mark+"b", mark+"b", payer(mark))) },
		func(mark string) {
			s.stripe("customer.subscription.updated", object{"id": "sub_" + mark + "b", "metadata": object{"customer_id": "bo"}})
		},
	}, func(mark string) { s.wantSales(mark, "customer_id", "ada", "bo") })
}

func TestStripeRevenueCatAndAServerCountOnceInEveryOrder(t *testing.T) {
	testenv.Slow(t, "plays 24 orders")
	s := openTill(t)
	period := object{"store": "STRIPE", "renewal_number": 2, "purchased_at_ms": periodStart * 1000}
	inEveryOrder([]func(string){
		func(mark string) { s.stripe("invoice.paid", oldInvoice(mark, mark)) },
		func(mark string) { s.revenueCat("RENEWAL", "si_"+mark, period) },
		func(mark string) {
			s.server(object{"transaction_id": "pi_" + mark, "revenue": 11, "customer_id": "ada"})
		},
		func(mark string) {
			s.revenueCat("CANCELLATION", "si_"+mark, period, refunded, object{"renewal_number": nil})
		},
		func(mark string) { s.stripe("charge.refunded", charge(mark, 1200)) },
	}, func(mark string) {
		s.wantSales(mark, "transaction_type; revenue; proceeds; reported_by; customer_id",
			"purchase|12000000|10000000|stripe|ada", "refund|12000000|10000000|stripe|ada")
	})
}

func TestRevenueCatsStripeRenewalsShareAnIdAndCountEach(t *testing.T) {
	s := openTill(t)
	for number := 1; number <= 3; number++ {
		s.Advance(time.Minute)
		s.revenueCat("RENEWAL", "si_1", object{"store": "STRIPE", "renewal_number": number}).Has("outcome", "recorded")
	}
	s.revenueCat("RENEWAL", "si_1", object{"store": "STRIPE", "renewal_number": 3}).Has("outcome", "duplicate")
	s.revenueCat("CANCELLATION", "si_1", refunded, object{"store": "STRIPE", "renewal_number": 3})
	s.wantRevenue(20)
}

func TestStripesSinglePayments(t *testing.T) {
	s := openTill(t)
	once := func(id string, changes ...object) object {
		single := object{"mode": "payment", "invoice": nil, "subscription": nil, "payment_intent": "pi_" + id}
		return overlaid(session(id, byAda, single), changes...)
	}
	s.stripe("checkout.session.completed", once("1", object{"payment_status": "unpaid"}))
	s.wantRevenue(0)
	s.stripe("checkout.session.async_payment_succeeded", once("1")).Has("outcome", "recorded")
	intent := object{"id": "pi_1", "amount_received": 1200, "metadata": object{"customer_id": "ada"}}
	s.stripe("payment_intent.succeeded", intent).Has("outcome", "duplicate")
	s.server(object{"transaction_id": "cs_1", "revenue": 12})
	s.wantRevenue(12)

	s.stripe("payment_intent.succeeded", overlaid(intent, object{"id": "pi_2"})).Has("outcome", "recorded")
	s.stripe("payment_intent.succeeded", object{"id": "pi_of_an_invoice", "amount_received": 1200}).Has("outcome", "ignored")
	s.stripe("checkout.session.completed", once("3"), object{"livemode": false}).Has("outcome", "recorded")
	s.stripe("charge.refunded", charge("4", 1200, object{"captured": false}))
	s.wantRevenue(24)
}

func TestStripesTrialConvertsAndIsCanceledOnce(t *testing.T) {
	s := openTill(t)
	paidAt := func(ago time.Duration) object {
		return object{"status_transitions": object{"paid_at": s.Clock().Add(-ago).Unix()}}
	}
	free := object{"amount_paid": 0, "subtotal": 0, "total": 0, "billing_reason": "subscription_create"}
	inEveryOrder([]func(string){
		func(mark string) { s.stripe("invoice.paid", newInvoice(mark, mark+"1", free, paidAt(40*day))) },
		func(mark string) { s.stripe("invoice.paid", newInvoice(mark, mark+"2", paidAt(33*day))) },
		func(mark string) { s.stripe("invoice.paid", newInvoice(mark, mark+"3", paidAt(3*day))) },
	}, func(mark string) {
		ending := object{"id": "sub_" + mark, "latest_invoice": "in_" + mark + "3", "cancel_at_period_end": true}
		s.stripe("customer.subscription.updated", ending).Has("outcome", "recorded")
		s.stripe("customer.subscription.deleted", ending).Has("outcome", "duplicate")
		s.wantSales(mark, "transaction_type; trial", "purchase|started", "purchase|converted", "cancel|", "purchase|")
	})
	s.Owner.Get("analytics?interval=7d&group_by=none&event=revenue").Has("data.0.revenue", 6*12)
}

func TestStripesFreePlanIsNoTrial(t *testing.T) {
	s := openTill(t)
	subscribe := func(description string, changes ...object) []func(string) {
		return []func(string){
			func(mark string) {
				s.stripe("checkout.session.completed", session(mark, byAda, object{"amount_subtotal": 0, "amount_total": 0}))
			},
			func(mark string) {
				invoice := newInvoice(mark, mark, object{"amount_paid": 0, "subtotal": 0, "total": 0, "billing_reason": "subscription_create"})
				overlaid(invoice["lines"].(object)["data"].([]object)[0], append(changes, object{"description": description})...)
				s.stripe("invoice.paid", invoice)
			},
		}
	}
	none := func(mark string) { s.wantSales(mark, "trial") }
	inEveryOrder(subscribe("1 × Basic (at €0.00 / month)"), none)
	inEveryOrder(subscribe("0 call × Metered (at €0.01 / month)"), none)
	inEveryOrder(subscribe("Trial period for Basic", object{"price": object{"unit_amount": 0}}), none)
	started := func(mark string) { s.wantSales(mark, "trial; customer_id; matched_slug", "started|ada|pears") }
	inEveryOrder(subscribe("Trial period for Pro 2 × 2"), started)
	inEveryOrder(subscribe("Testzeitraum für Pro", object{"price": object{"unit_amount": 1000}}), started)
}
