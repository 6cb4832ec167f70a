package revenue

import (
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"tapline/jobs/fetch"
	"tapline/storage"
	"tapline/storage/money"
)

// The ECB's files.
const (
	latestDay  = "eurofxref-daily.xml"
	ninetyDays = "eurofxref-hist-90d.xml"
	everyDay   = "eurofxref-hist.xml"
)

var (
	ecbLimits = fetch.Limits{Timeout: time.Minute, MaxBytes: 32 << 20}

	currencyShape = regexp.MustCompile(`^[A-Z]{3}$`)

	// usualAtECB is what the second source leaves to the ECB until that has answered,
	// and formerlyAtECB what only the ECB's history holds.
	usualAtECB = strings.Fields(`AUD BRL CAD CHF CNY CZK DKK GBP HKD HUF IDR ILS INR ISK
		JPY KRW MXN MYR NOK NZD PHP PLN RON SEK SGD THB TRY USD ZAR`)
	formerlyAtECB = []string{"BGN", "HRK", "RUB"}
)

// ratesByDay holds rates by their date, the euro's own included.
type ratesByDay map[storage.Time][]money.Rate

func parseRates(body []byte) (ratesByDay, error) {
	var file struct {
		Days []struct {
			Date  string `xml:"time,attr"`
			Rates []struct {
				Currency string `xml:"currency,attr"`
				Rate     string `xml:"rate,attr"`
			} `xml:"Cube"`
		} `xml:"Cube>Cube"`
	}
	if err := xml.Unmarshal(body, &file); err != nil {
		return nil, fmt.Errorf("it is not the ECB's XML: %w", err)
	}
	published := ratesByDay{}
	for _, day := range file.Days {
		midnight, err := time.Parse(time.DateOnly, day.Date)
		if err != nil {
			return nil, fmt.Errorf("the date %.20q is not YYYY-MM-DD", day.Date)
		}
		date := storage.At(midnight)
		rates := []money.Rate{{Currency: money.Euro, Date: date, Rate: "1"}}
		for _, quoted := range day.Rates {
			isForeign := currencyShape.MatchString(quoted.Currency) && quoted.Currency != money.Euro
			if rate, ok := believableRate(quoted.Rate); ok && isForeign {
				rates = append(rates, money.Rate{Currency: quoted.Currency, Date: date, Rate: rate})
			}
		}
		if len(rates) > 1 {
			published[date] = rates
		}
	}
	if len(published) == 0 {
		return nil, errors.New("it holds no rates")
	}
	return published, nil
}

// believableRate returns a rate's digits. No currency has come near these bounds: a euro
// buys about 0.3 Kuwaiti dinars, and over a million Iranian rials.
func believableRate(text string) (string, bool) {
	// The float also screens out exponents that would take long to expand.
	rough, err := strconv.ParseFloat(text, 64)
	if err != nil || len(text) > 40 || !(rough >= 0.001 && rough <= 1e9) {
		return "", false
	}
	exact, err := decimal.NewFromString(text)
	return exact.String(), err == nil
}
