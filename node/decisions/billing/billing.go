// Package billing reads what RevenueCat and Stripe send: what happened to which
// payment, and who made it. Both add types and fields without notice, so what is
// not known here is no error.
package billing

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

// Texts are cut where an app's are, so that both name the same thing.
const (
	longestID   = 128
	longestName = 200 // of a product or a customer
	mostIDs     = 50
)

const (
	subscription storage.Text = "subscription"
	oneTime      storage.Text = "one_time"
)

// Event is one delivery. It travels between nodes, so fields are only added.
type Event struct {
	Notification revenue.Notification // what is logged, with the effect on revenue
	Sale         activity.EventReport
	Buyer        revenue.Buyer
	// PaymentIDs all name one payment at Stripe, even if the event moves no money.
	PaymentIDs []storage.Text
}

var errNoEvent = errors.New("is not an event with an id and a type")

// decode names the field that it cannot read, and never its value.
func decode(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	var mistyped *json.UnmarshalTypeError
	if errors.As(err, &mistyped) && mistyped.Field != "" {
		return fmt.Errorf("has a %s of the wrong type", mistyped.Field)
	} else if err != nil {
		return errors.New("holds a value of the wrong type")
	}
	return nil
}

func cut[T ~string](text T, limit int) storage.Text {
	return storage.Text(storage.Cut(string(text), limit))
}

// distinct drops what is empty or repeated.
func distinct[T ~string](ids ...T) (kept []storage.Text) {
	for _, sent := range ids {
		if id := cut(sent, longestName); id != "" && len(kept) < mostIDs && !slices.Contains(kept, id) {
			kept = append(kept, id)
		}
	}
	return kept
}
