package revenue_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/jobruns"
	"tapline/storage/money"
	"tapline/storage/revenue"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/fakefiles"
)

const daily, ninetyDays = "eurofxref-daily.xml", "eurofxref-hist-90d.xml"

// dollars is a file in which a euro buys so many dollars, by days from today.
func dollars(rates map[int]string) string {
	file := `<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref"><Cube>`
	for offset, rate := range rates {
		file += fmt.Sprintf(`<Cube time='%s'><Cube currency='USD' rate='%s'/></Cube>`,
			time.Now().UTC().AddDate(0, 0, offset).Format(time.DateOnly), rate)
	}
	return file + `</Cube></gesmes:Envelope>`
}

func startWithRates(t *testing.T, rates map[int]string) (*orchard, *fakefiles.Server) {
	ecb := fakefiles.Start(t)
	publish(ecb, rates)
	return start(t, "ECB_URL="+ecb.URL), ecb
}

func publish(ecb *fakefiles.Server, rates map[int]string) {
	ecb.Put(daily, dollars(rates))
	ecb.Put(ninetyDays, dollars(rates))
}

func TestTheECBsOwnFilesConvertWhatWaits(t *testing.T) {
	latest, history := testenv.ReadSample(t, daily), testenv.ReadSample(t, ninetyDays)
	o, ecb := startWithRates(t, nil)
	for _, conversion := range []object{{"revenue": 5, "currency": "XXX"}, {"revenue": 11.59, "currency": "USD"}, {"revenue": 17994, "currency": "JPY"}} {
		o.report(conversion).Has("accepted", 1)
	}
	ecb.Put(daily, "")
	ecb.Put(ninetyDays, "<html>Maintenance</html>")
	o.RunJobTo("daily", jobruns.Failed)
	o.wantRevenue(0)

	ecb.Put(daily, latest)
	o.RunJobTo("daily", jobruns.Failed)
	o.WantRows("count(*)", "fx_rates", "31")
	o.WantRows("revenue_base", "events ORDER BY seq", "", "10000000", "100000000")
	o.wantRevenue(110)

	ecb.Put(ninetyDays, history)
	for _, want := range []int64{61, 0} {
		if job := o.RunJobTo("exchange-rates", jobruns.Succeeded); job.Counts["days"] != want {
			t.Errorf("got %+v, want %d days", job, want)
		}
	}
	worth := func(date string) money.Amount {
		return *testenv.Must(money.Convert(o.DB.Reader(t.Context()), money.Unit, "EUR", "USD", testenv.Must(storage.ParseTime(date))))
	}
	if worth("2018-04-02T23:59") != worth("2018-03-29") || worth("2018-04-03") == worth("2018-03-29") || worth("2001-01-01") != worth("2018-03-14") {
		t.Error("a day without rates takes the last before it, else the first after it")
	}
	if job := o.RunJobTo("convert-revenue", jobruns.Succeeded); job.Counts["without_rate"] != 1 {
		t.Errorf("got %+v", job)
	}
}

func TestAGapOfOverNinetyDaysIsFilledFromTheWholeHistory(t *testing.T) {
	o, ecb := startWithRates(t, map[int]string{-100: "1"})
	o.RunJobTo("exchange-rates", jobruns.Succeeded)
	ecb.Put(ninetyDays, dollars(map[int]string{-90: "4", -89: "0", -88: "N/A"}))
	o.RunJobTo("exchange-rates", jobruns.Failed)
	ecb.Put("eurofxref-hist.xml", dollars(map[int]string{-900: "9", -100: "1", -97: "2", -94: "3", -90: "4"}))
	o.RunJobTo("exchange-rates", jobruns.Succeeded)
	o.WantRows("rate", "fx_rates WHERE currency = 'USD' ORDER BY date", "1", "2", "3", "4")
}

func TestALateRateReachesEveryAmountAndFrozenDays(t *testing.T) {
	testenv.Slow(t, "rolls up many days")
	o, ecb := startWithRates(t, nil)
	for batch := range 3 {
		var cents []object
		for i := range 100 {
			cents = append(cents, object{"type": "conversion", "revenue": 0.1, "currency": "USD", "transaction_id": fmt.Sprint(batch, "-", i)})
		}
		o.SDK.Post("events", object{"install_id": o.installID, "events": cents}).Has("accepted", 100)
	}
	o.outlive()
	publish(ecb, map[int]string{-1: "2"})
	o.RunJobTo("daily", jobruns.Succeeded)
	o.wantRevenue(15)
}

func TestAChangeOfCurrencyConvertsEverythingAtItsDaysRate(t *testing.T) {
	testenv.Slow(t, "takes over half a second")
	o, ecb := startWithRates(t, nil)
	o.report(object{"revenue": 1})
	o.report(object{"revenue": 10, "transaction_id": "1"})
	o.outlive()
	o.report(object{"revenue": 100})
	o.Owner.Put("settings/currency", object{"currency": "XXX"}).Want(http.StatusBadRequest)
	o.Owner.Put("settings/currency", object{"currency": "USD"}).Want(http.StatusConflict)
	publish(ecb, map[int]string{-1: "2", 5: "4"})
	o.RunJobTo("exchange-rates", jobruns.Succeeded)
	o.Owner.Put("settings/currency", object{"currency": "usd"}).Has("currency", "USD")
	o.Owner.Get("settings/currency").Has("currency", "USD")
	o.awaitConversion()
	o.Owner.Get("analytics?group_by=none").Has("currency", "USD").Has("data.0.revenue", 422)
	o.WantRows("changes", "audit_events WHERE action = 'currency.updated'", `{"currency":["EUR","USD"]}`)

	// The store corrects a frozen purchase before the job has converted it.
	o.Write(func(tx *storage.Tx) error {
		return revenue.SetCurrency(tx, testenv.Must(accounts.ByID(tx, o.ID)), "EUR")
	})
	o.notify("ONE_TIME_CHARGE", "1", nil).Has("outcome", "updated")
	o.RunJobTo("convert-revenue", jobruns.Succeeded)
	o.Owner.Get("analytics?group_by=none").Has("data.0.revenue", 105.99)
}

func (o *orchard) awaitConversion() {
	apitest.Eventually(o.t, "the conversion", func() bool { return o.Count(`SELECT count(*) FROM events WHERE base_currency = 'EUR'`) == 0 })
}
