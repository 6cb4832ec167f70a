package billing

import (
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/storage/revenue"
)

var (
	currencyShape = regexp.MustCompile(`^[A-Z]{3}$`)

	errNoPayment = errors.New("names no payment")
)

// Stripe's minor units are not ISO's: it counts ISK and UGX in hundredths, and MGA whole.
var (
	inWholeUnits  = strings.Fields("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF")
	inThousandths = strings.Fields("BHD JOD KWD OMR TND")
)

// setAmount takes an amount in minor units.
func setAmount(sale *activity.EventReport, amount int64, currency string) error {
	currency = strings.ToUpper(currency)
	minorUnit := money.Unit / 100
	if slices.Contains(inWholeUnits, currency) {
		minorUnit = money.Unit
	} else if slices.Contains(inThousandths, currency) {
		minorUnit = money.Unit / 1000
	}
	if !currencyShape.MatchString(currency) {
		return errors.New("has no currency of three letters")
	} else if amount < 0 || amount > int64(money.Max/minorUnit) {
		return errors.New("has an amount out of range")
	}
	sale.Revenue, sale.Currency = new(money.Amount(amount)*minorUnit), storage.Text(currency)
	return nil
}

func fromSeconds(seconds int64) storage.Time { return storage.Time(seconds * 1000) }

// reference is the id of another object, which may have been expanded in its place.
type reference storage.Text

// UnmarshalJSON implements json.Unmarshaler.
func (r *reference) UnmarshalJSON(text []byte) error {
	var object struct {
		ID string `json:"id"`
	}
	err := json.Unmarshal(text, &object.ID)
	if err != nil {
		err = json.Unmarshal(text, &object)
	}
	*r = reference(cut(object.ID, longestID))
	return err
}

type metadata map[string]any

// The keys under which an owner's metadata names a customer, the likeliest first.
var customerKeys = strings.Fields("tapline_customer_id customer_id app_user_id user_id")

func (m metadata) names() (names []string) {
	for _, key := range customerKeys {
		if name, isText := m[key].(string); isText {
			names = append(names, name)
		}
	}
	return names
}

func stripeBuyer(names []string, handles ...reference) revenue.Buyer {
	return revenue.Buyer{Names: distinct(names...), Handles: distinct(handles...)}
}
