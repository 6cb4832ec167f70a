package revenue

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"tapline/jobs/fetch"
	"tapline/storage"
	"tapline/storage/money"
)

// The second source is github.com/fawazahmed0/exchange-api: one file a day, in which a euro buys so much of each code.

var (
	secondLimits = fetch.Limits{Timeout: 15 * time.Second, MaxBytes: 1 << 20}

	// secondSourceBegan is the day of its oldest file.
	secondSourceBegan = storage.At(time.Date(2024, 3, 2, 0, 0, 0, 0, time.UTC))

	// newestVersion is how a URL names the newest file, on either of the source's hosts.
	newestVersion = []string{"@latest/", "//latest."}
)

// datedURL returns the URL of a day's file, or "" if there can be none.
func datedURL(url string, day storage.Time) string {
	for _, newest := range newestVersion {
		if strings.Contains(url, newest) && day >= secondSourceBegan {
			return strings.Replace(url, newest, strings.Replace(newest, "latest", day.UTC().Format(time.DateOnly), 1), 1)
		}
	}
	return ""
}

// secondFile is the real currencies of one file. A rate that cannot be right is
// left out, and does not cost the others theirs.
type secondFile struct {
	rates   []money.Rate
	refused []string
}

func parseSecondFile(body []byte, now storage.Time) (file secondFile, err error) {
	var sent struct {
		Date    string                     `json:"date"`
		PerEuro map[string]json.RawMessage `json:"eur"`
	}
	if err := json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), &sent); err != nil {
		return file, fmt.Errorf(`it is not JSON like {"date": …, "eur": {…}}: %w`, err)
	}
	midnight, err := time.Parse(time.DateOnly, sent.Date)
	if err != nil {
		return file, fmt.Errorf("its date, %.20q, is not YYYY-MM-DD", sent.Date)
	}
	date := storage.At(midnight)
	if date > now.Add(24*time.Hour) { // it is tomorrow somewhere
		return file, fmt.Errorf("its date, %s, is in the future", sent.Date)
	}
	for _, code := range money.Currencies {
		quoted, found := sent.PerEuro[strings.ToLower(code)]
		if !found {
			quoted, found = sent.PerEuro[code]
		}
		if !found || code == money.Euro {
			continue
		}
		if rate, ok := believableRate(strings.Trim(string(quoted), `"`)); ok {
			file.rates = append(file.rates, money.Rate{Currency: code, Date: date, Rate: rate})
		} else {
			file.refused = append(file.refused, fmt.Sprintf("%s is %.20s", code, quoted))
		}
	}
	if len(file.rates) == 0 {
		return file, errors.Join(errors.New(`it holds no rates under "eur"`), file.refusal())
	}
	return file, nil
}

// refusal names the first few rates that were left out, if any were.
func (f secondFile) refusal() error {
	if len(f.refused) == 0 {
		return nil
	}
	return fmt.Errorf("left out, since a rate must be a number from 0.001 to 1e9: %s",
		strings.Join(f.refused[:min(len(f.refused), 5)], ", "))
}
