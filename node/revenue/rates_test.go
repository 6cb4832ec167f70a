package revenue_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/jobruns"
	"tapline/storage/money"
	"tapline/storage/revenue"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/fakefiles"
)

const secondFile, total = "eur.json", "analytics?interval=365d&group_by=none&event=revenue"

func dateIn(days int) string { return time.Now().UTC().AddDate(0, 0, days).Format(time.DateOnly) }

// perEuro is a file of the second source, of a day counted from today.
func perEuro(days int, rates string) string {
	return fmt.Sprintf(`{"date":%q,"eur":{%s}}`, dateIn(days), rates)
}

// startWithSources has an ECB with 2 dollars to the euro, and a second source that differs from it.
func startWithSources(t *testing.T) (o *orchard, ecb, second *fakefiles.Server) {
	ecb, second = fakefiles.Start(t), fakefiles.Start(t)
	ecb.Put(daily, dollars(map[int]string{-1: "2"}))
	ecb.Put(ninetyDays, dollars(map[int]string{-1: "2", -2: "2"}))
	second.Put(secondFile, perEuro(-100, `"usd":4,"twd":33,"aed":4,"btc":0.01`))
	return start(t, "ECB_URL="+ecb.URL, "RATES_URL="+second.URL+"/"+secondFile), ecb, second
}

func (o *orchard) buy(amount any, currency string) {
	o.t.Helper()
	o.report(object{"revenue": amount, "currency": currency}).Has("accepted", 1)
}

func (o *orchard) awaitTotal(revenue any, unconverted string) {
	o.t.Helper()
	o.awaitAnswer(total, revenue, unconverted)
}

func (o *orchard) awaitAnswer(path string, revenue any, unconverted string) {
	o.t.Helper()
	apitest.Eventually(o.t, fmt.Sprint("a revenue of ", revenue, " beside ", unconverted), func() bool {
		answer := o.Owner.Get(path).Want(http.StatusOK)
		return answer.Field("data.0.revenue") == fmt.Sprint(revenue) && answer.Field("unconverted") == unconverted
	})
}

func lacks(currency string, amount any, count int) string {
	return fmt.Sprintf(`[{"currency":%q,"amount":%v,"count":%d}]`, currency, amount, count)
}

func TestRatesAreFetchedOnceAtFirstNeedAndTheECBComesFirst(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	o, ecb, second := startWithSources(t)
	o.buy(1, "EUR")
	o.buy(1, "BTC")
	o.awaitTotal(1, lacks("BTC", 1, 1))
	o.WantRows("count(*)", "wanted_rates", "0")
	for range 5 {
		o.buy(330, "TWD")
		o.buy(2, "USD")
		o.buy(0, "NGN")
	}
	o.awaitTotal(56, lacks("BTC", 1, 1))
	o.buy(7, "KZT") // real, and in neither file
	o.buy(40, "AED")
	o.awaitTotal(66, `[{"currency":"BTC","amount":1,"count":1},{"currency":"KZT","amount":7,"count":1}]`)
	if ecb.Count() != 2 || second.Count() != 1 {
		t.Errorf("the ECB was called %d times, and the second source %d", ecb.Count(), second.Count())
	}
	o.WantRows("currency", "fx_rates WHERE is_second_source ORDER BY 1", "AED", "TWD")

	second.Put(secondFile, perEuro(0, `"kzt":7`))
	o.Advance(7 * time.Hour)
	o.awaitTotal(67, lacks("BTC", 1, 1))
}

func TestAnUpgradeConvertsWhatWaitedForARate(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	o, _, _ := startWithSources(t)
	o.buy(330, "BTC")
	o.Exec(`UPDATE events SET currency = 'TWD'`) // as a release that asked for no rate left it
	o.awaitTotal(0, lacks("TWD", 330, 1))
	o.QueueUpgrade("0135_rates")
	o.awaitTotal(10, "[]")
}

func TestTheSecondSourceStandsInUntilTheECBAnswers(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	o, ecb, _ := startWithSources(t)
	ecb.Put(daily, "")
	ecb.Put(ninetyDays, "")
	o.buy(33, "TWD")
	o.buy(4, "USD")
	o.awaitTotal(2, "[]")
	ecb.Put(daily, dollars(map[int]string{-200: "2"}))
	ecb.Put(ninetyDays, dollars(map[int]string{-200: "2"}))
	o.RunJobTo("exchange-rates", jobruns.Succeeded)
	o.buy(4, "USD")
	o.awaitTotal(4, "[]")
}

func TestAnECBThatHangsHoldsUpOnlyItsOwnCurrencies(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	ecb := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	t.Cleanup(ecb.Close)
	second := fakefiles.Start(t)
	second.Put(secondFile, perEuro(0, `"usd":4,"twd":33`))
	o := start(t, "ECB_URL="+ecb.URL, "RATES_URL="+second.URL+"/"+secondFile)
	o.buy(4, "USD")
	o.buy(33, "TWD")
	o.awaitTotal(1, lacks("USD", 4, 1))
}

func TestThePublishedFileConvertsWhatTheECBLacks(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	second := fakefiles.Start(t)
	second.Put(secondFile, testenv.ReadSample(t, "paid/rates-eur-2026-09-29.json"))
	o := start(t, "RATES_URL="+second.URL+"/"+secondFile)
	o.buy(39.99, "AED")
	o.buy(29478533308.94, "VND")
	o.buy(1.13607202, "USD")
	o.buy(5, "ETH")
	o.awaitTotal("1000010.584815", lacks("ETH", 5, 1))
	o.WantRows("currency", "fx_rates WHERE currency IN ('VES', 'ZWG', 'RUB', 'SOL', 'XAU', 'DEM') ORDER BY 1", "RUB", "VES", "ZWG")
}

func TestASourceThatIsDownIsAskedAgainAfterAPause(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	second := fakefiles.Start(t)
	second.Put(secondFile, "<html>Maintenance</html>")
	o := start(t, "RATES_URL="+second.URL+"/"+secondFile)
	for range 8 { // each failure doubles the pause
		if job := o.RunJobTo("exchange-rates", jobruns.Failed); !strings.Contains(job.Error, "RATES_URL: it is not JSON") {
			t.Fatalf("got %+v", job)
		}
	}
	second.Put(secondFile, perEuro(0, `"twd":33`))
	for range 20 {
		o.buy(33, "TWD")
	}
	o.awaitTotal(0, lacks("TWD", 660, 20))
	if second.Count() != 8 {
		t.Errorf("%d calls", second.Count())
	}
	o.Advance(5 * time.Minute)
	o.awaitTotal(20, "[]")
}

// backdate stores a purchase of some days ago, as a store's report does.
func (o *orchard) backdate(days int, amount, currency string) {
	o.Write(func(tx *storage.Tx) error {
		event := activity.Event{AccountID: o.ID, CreatedAt: tx.Now().Add(-time.Duration(days) * day)}
		event.ID, event.Type, event.TransactionType = fmt.Sprint(days, currency), activity.Conversion, activity.Purchase
		event.Revenue, event.Currency = new(testenv.Must(money.Parse(amount))), storage.Text(currency)
		if err := revenue.Price(tx, &event); err != nil {
			return err
		}
		_, err := activity.AddEvent(tx, event)
		return err
	})
}

func TestAnOldTransactionGetsTheRateOfItsOwnTime(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	ecb, second := fakefiles.Start(t), fakefiles.Start(t)
	ecb.Put(daily, dollars(map[int]string{-1: "2"}))
	ecb.Put(ninetyDays, dollars(map[int]string{-1: "2"}))
	ecb.Put("eurofxref-hist.xml", dollars(map[int]string{-1: "2", -299: "4", -302: "5", -303: "8"}))
	second.Put("api@latest/eur.json", perEuro(0, `"ars":1000`))
	second.Put("api@"+dateIn(-200)+"/eur.json", perEuro(-200, `"ars":500`))
	o := start(t, "ECB_URL="+ecb.URL, "RATES_URL="+second.URL+"/api@latest/eur.json")
	o.backdate(300, "5", "USD")
	o.backdate(200, "5000", "ARS")
	o.backdate(250, "50000", "ARS") // no file has the day, so the first later one serves
	o.awaitTotal(111, "[]")
}

func TestAChangeOfCurrencyGetsItsRatesFirst(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	o, _, _ := startWithSources(t)
	o.buy(10, "EUR")
	o.outlive()
	o.buy(1, "EUR")
	for _, code := range []string{"BTC", "XAU", "DEM", ""} {
		o.Owner.Put("settings/currency", object{"currency": code}).Want(http.StatusBadRequest)
	}
	for _, change := range []object{{"currency": "TWD", "total": 363}, {"currency": "USD", "total": 22}} {
		o.Owner.Put("settings/currency", object{"currency": change["currency"]}).Want(http.StatusOK)
		o.Owner.Get(total).Has("data.0.revenue", change["total"]).Has("unconverted", "[]")
	}
	o.Owner.Put("settings/currency", object{"currency": "KZT"}).Want(http.StatusConflict)
}

func TestAChangeOfCurrencyWithNoRateSaysWhatItLacks(t *testing.T) {
	testenv.Slow(t, "waits for downloads")
	second := fakefiles.Start(t)
	o := start(t, "RATES_URL="+second.URL+"/"+secondFile)
	o.buy(10, "EUR")
	o.buy(4, "AED")
	o.Owner.Put("settings/currency", object{"currency": "AED"}).Want(http.StatusOK)
	o.awaitTotal(4, lacks("EUR", 10, 1))
	second.Put(secondFile, perEuro(0, `"aed":4`))
	o.Advance(time.Minute)
	o.awaitTotal(44, "[]")
}

func TestAnAmountWithNoRateOutlastsRetentionAndErasure(t *testing.T) {
	testenv.Slow(t, "rolls up and sweeps")
	o, _, second := startWithSources(t)
	o.buy(70, "KZT")
	o.report(object{"revenue": 7, "currency": "KZT", "transaction_type": "refund"}).Has("accepted", 1)
	o.SDK.Post("events", object{"device_id": "tablet", "events": []object{
		{"type": "conversion", "revenue": 700, "currency": "KZT", "customer_id": "bob"},
	}}).Has("accepted", 1)
	o.awaitTotal(0, lacks("KZT", 763, 3))
	o.Owner.Delete("customers/bob").Want(http.StatusOK)
	o.WantRows("count(*)", "erased_events WHERE revenue", "1")
	o.outlive()
	o.awaitTotal(0, lacks("KZT", 763, 3))
	o.awaitAnswer(total+"&link=pears", 0, lacks("KZT", 63, 2))
	o.WantRows("count(*)", "events WHERE customer_id IS NOT NULL OR device_id IS NOT NULL", "0")

	second.Put(secondFile, perEuro(0, `"kzt":7`))
	o.RunJobTo("exchange-rates", jobruns.Succeeded)
	o.awaitTotal(109, "[]")
	o.RunJobTo("sweep", jobruns.Succeeded)
	o.WantRows("count(*)", "events", "0")
	o.awaitAnswer(total+"&link=pears", 9, "[]")
}
