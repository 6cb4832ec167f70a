package billing_test

import (
	"fmt"
	"testing"

	"tapline/node/decisions/billing"
	"tapline/storage/money"
)

func paidInvoice(amount, currency string) []byte {
	return fmt.Appendf(nil, `{"id":"evt_1","type":"invoice.paid","data":{"object":
		{"id":"in_1","customer":{"id":"cus_1"},"amount_paid":%s,"currency":%q}}}`, amount, currency)
}

func TestStripesMinorUnits(t *testing.T) {
	for currency, want := range map[string]string{
		"usd": "15", "jpy": "1500", "krw": "1500", "vnd": "1500", "mga": "1500", "clp": "1500",
		"isk": "15", "huf": "15", "twd": "15", "ugx": "15", "kwd": "1.5", "bhd": "1.5",
	} {
		event, err := billing.ReadStripe(paidInvoice("1500", currency))
		if err != nil || event.Sale.Revenue.String() != want {
			t.Errorf("1500 in %s is %v, %v; want %s", currency, event.Sale.Revenue, err, want)
		}
	}
}

func TestAnAmountThatCannotBeReadIsAnError(t *testing.T) {
	for _, sent := range [][2]string{{"-1", "usd"}, {"1.5", "usd"}, {`"5"`, "usd"}, {"9000000000000000000", "jpy"}, {"5", ""}} {
		if event, err := billing.ReadStripe(paidInvoice(sent[0], sent[1])); err == nil {
			t.Errorf("%q is read as %v", sent, event.Sale.Revenue)
		}
	}
}

func renewal(fields string) []byte {
	return []byte(`{"event":{"id":"1","type":"RENEWAL","transaction_id":"t","original_transaction_id":"t",` + fields + `}}`)
}

func TestRevenueCatsPricesStoresAndIds(t *testing.T) {
	for fields, want := range map[string]string{
		`"store":"MAC_APP_STORE","renewal_number":2,"price":8.14,"price_in_purchased_currency":7.99,"currency":"EUR"`: "app_store t 7.99 EUR Production",
		`"store":"PLAY_STORE","price":8.14,"price_in_purchased_currency":null,"currency":"EUR"`:                       "play t 8.14 USD Production",
		`"store":"AMAZON","renewal_number":2,"price":1`:                                                               "amazon t:2 1 USD Production",
		`"store":"TEST_STORE","environment":"PRODUCTION","price":null`:                                                "test_store t <nil>  Sandbox",
	} {
		event, err := billing.ReadRevenueCat(renewal(fields))
		sale := event.Sale
		got := fmt.Sprintf("%s %s %v %s %s", sale.Store, sale.TransactionID, sale.Revenue, sale.Currency, sale.Environment)
		if err != nil || got != want {
			t.Errorf("%s\n gives %q, %v\n  want %q", fields, got, err, want)
		}
	}
}

func FuzzReaders(f *testing.F) {
	f.Add(paidInvoice("1500", "usd"))
	f.Add(renewal(`"price":-1e9,"tax_percentage":0.9,"commission_percentage":0.9`))
	f.Add(renewal(`"price":1e11,"tax_percentage":-1e300,"commission_percentage":0`))
	f.Add([]byte(`{"id":"evt_1","type":"charge.refunded","data":{"object":{"amount_refunded":1,"currency":"usd"}}}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, read := range []func([]byte) (billing.Event, error){billing.ReadRevenueCat, billing.ReadStripe} {
			event, err := read(body)
			if err != nil || event.Notification.Effect == "" {
				continue
			}
			revenue, proceeds := event.Sale.Revenue, event.Sale.Proceeds
			if event.Sale.TransactionID == "" {
				t.Error("a sale has no transaction")
			}
			if revenue != nil && (*revenue < 0 || *revenue > money.Max) {
				t.Errorf("the revenue is %v", revenue)
			}
			if proceeds != nil && (*proceeds < 0 || *proceeds > *revenue) {
				t.Errorf("the proceeds of %v are %v", revenue, proceeds)
			}
		}
	})
}
