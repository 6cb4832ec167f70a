package revenue

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"tapline/storage"
	"tapline/storage/money"
	"tapline/testenv"
)

var someDay = testenv.Must(storage.ParseTime("2027-01-15"))

func quoting(rates string) string { return `{"date":"2027-01-15","eur":{` + rates + `}}` }

var secondFiles = map[string]struct{ rates, cause string }{
	quoting(`"twd":33.50,"eur":1,"btc":0.1,"xau":0.1,"dem":1.9`): {rates: "TWD 33.5"},
	"\ufeff" + quoting(`"IRR":1.562098626243e6,"ves":"950"`):     {rates: "IRR 1562098.626243 VES 950"},
	quoting(`"twd":33,"aed":0`):                                  {"TWD 33", "AED is 0"},
	quoting(`"aed":-4,"sar":null,"vnd":1e999999999`):             {cause: "AED is -4, SAR is null, VND is 1e999999999"},
	quoting(`"aed":1e-9,"sar":"NaN","vnd":"0x10p0"`):             {cause: "it holds no rates"},
	`{"date":"2027-01-15","usd":{"twd":30}}`:                     {cause: `no rates under "eur"`},
	`{"date":"2027-01-17","eur":{"twd":30}}`:                     {cause: "is in the future"},
	`{"date":"15.01.2027","eur":{"twd":30}}`:                     {cause: "is not YYYY-MM-DD"},
	`{"date":"2027-01-15","eur":{"twd":3`:                        {cause: "unexpected end"},
	`<html>`:                                                     {cause: "it is not JSON"},
}

func TestTheSecondSourceGivesOnlyBelievableRatesOfRealCurrencies(t *testing.T) {
	for body, want := range secondFiles {
		file, err := parseSecondFile([]byte(body), someDay)
		if err == nil {
			err = file.refusal()
		}
		var rates []string
		for _, rate := range file.rates {
			rates = append(rates, rate.Currency, rate.Rate)
		}
		if strings.Join(rates, " ") != want.rates || (err == nil) != (want.cause == "") || !strings.Contains(fmt.Sprint(err), want.cause) {
			t.Errorf("%s: got %v and %v, want %+v", body, rates, err, want)
		}
	}
}

func FuzzEveryRateOfTheSecondSourceCanBeDividedBy(f *testing.F) {
	for body := range secondFiles {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		file, _ := parseSecondFile(body, someDay)
		for _, rate := range file.rates {
			number, err := strconv.ParseFloat(rate.Rate, 64)
			if err != nil || number <= 0 || !money.IsCurrency(rate.Currency) || rate.Currency == money.Euro {
				t.Errorf("got %+v", rate)
			}
		}
	})
}

func TestADaysFileIsNamedOnEitherHost(t *testing.T) {
	for url, want := range map[string]string{
		"https://cdn.example/npm/@a/b@latest/eur.json": "https://cdn.example/npm/@a/b@2027-01-15/eur.json",
		"https://latest.rates.example/eur.json":        "https://2027-01-15.rates.example/eur.json",
		"https://rates.example/latest.json":            "",
	} {
		if got := datedURL(url, someDay); got != want || datedURL(url, secondSourceBegan-1) != "" {
			t.Errorf("%s: got %q", url, got)
		}
	}
}
