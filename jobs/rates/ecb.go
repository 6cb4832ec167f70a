package rates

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
	"tapline/storage/fx"
)

// The ECB's files.
const (
	latestDay  = "eurofxref-daily.xml"
	ninetyDays = "eurofxref-hist-90d.xml"
	everyDay   = "eurofxref-hist.xml"
)

var (
	limits = fetch.Limits{Timeout: time.Minute, MaxBytes: 32 << 20}

	currencyShape = regexp.MustCompile(`^[A-Z]{3}$`)
	rateShape     = regexp.MustCompile(`^\d{1,12}(\.\d{1,12})?$`)
)

// days holds rates by their date, the euro's own included.
type days map[storage.Time][]fx.Rate

func download(ctx context.Context, baseURL, file string) (published days, err error) {
	body, err := limits.Get(ctx, baseURL+"/"+file)
	if err == nil {
		published, err = parse(body)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return published, nil
}

func parse(body []byte) (days, error) {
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
	published := days{}
	for _, day := range file.Days {
		midnight, err := time.Parse(time.DateOnly, day.Date)
		if err != nil {
			return nil, err
		}
		date := storage.At(midnight)
		rates := []fx.Rate{{Currency: fx.Euro, Date: date, Rate: "1"}}
		for _, quoted := range day.Rates {
			isForeign := currencyShape.MatchString(quoted.Currency) && quoted.Currency != fx.Euro
			if isForeign && rateShape.MatchString(quoted.Rate) && strings.Trim(quoted.Rate, "0.") != "" {
				rates = append(rates, fx.Rate{Currency: quoted.Currency, Date: date, Rate: quoted.Rate})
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
