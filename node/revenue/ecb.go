package revenue

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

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
	rateShape     = regexp.MustCompile(`^\d{1,12}(\.\d{1,12})?$`)
)

// ratesByDay holds rates by their date, the euro's own included.
type ratesByDay map[storage.Time][]money.Rate

func downloadRates(ctx context.Context, baseURL, file string) (published ratesByDay, err error) {
	body, err := ecbLimits.Get(ctx, baseURL+"/"+file)
	if err == nil {
		published, err = parseRates(body)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return published, nil
}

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
		return nil, err
	}
	published := ratesByDay{}
	for _, day := range file.Days {
		midnight, err := time.Parse(time.DateOnly, day.Date)
		if err != nil {
			return nil, err
		}
		date := storage.At(midnight)
		rates := []money.Rate{{Currency: money.Euro, Date: date, Rate: "1"}}
		for _, quoted := range day.Rates {
			isForeign := currencyShape.MatchString(quoted.Currency) && quoted.Currency != money.Euro
			if isForeign && rateShape.MatchString(quoted.Rate) && strings.Trim(quoted.Rate, "0.") != "" {
				rates = append(rates, money.Rate{Currency: quoted.Currency, Date: date, Rate: quoted.Rate})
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
