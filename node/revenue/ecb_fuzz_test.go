package revenue

import (
	"slices"
	"strconv"
	"testing"

	"tapline/storage/money"
)

func FuzzEveryRateOfAFileCanBeDividedBy(f *testing.F) {
	for _, quoted := range []string{`"USD" rate="1.0389"`, `"JPY" rate="0.00"`, `"usd" rate="N/A"`, `"EUR" rate="2"`} {
		f.Add([]byte(`<E><Cube><Cube time="2027-01-15"><Cube currency="GBP" rate="0.8"/><Cube currency=` + quoted +
			`/></Cube></Cube></E>`))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		published, err := parseRates(body)
		if (err == nil) != (len(published) > 0) {
			t.Errorf("%d days, and %v", len(published), err)
		}
		for date, quoted := range published {
			if !slices.Contains(quoted, money.Rate{Currency: money.Euro, Date: date, Rate: "1"}) {
				t.Errorf("%s has no euro", date)
			}
			for _, rate := range quoted {
				number, err := strconv.ParseFloat(rate.Rate, 64)
				if err != nil || number <= 0 || rate.Date != date || len(rate.Currency) != 3 ||
					rate.Currency == money.Euro && number != 1 {
					t.Errorf("%s has %+v", date, rate)
				}
			}
		}
	})
}
