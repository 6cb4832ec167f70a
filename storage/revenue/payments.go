package revenue

import (
	"fmt"
	"slices"
	"strings"

	"tapline/storage"
)

// The kinds of id that one payment at Stripe can have, from the worst to the best: a subscription's
// period by its start and by its number, a checkout session, a charge, a payment intent, an invoice.
const (
	datedPeriod = 1 + iota
	numberedPeriod
	firstObject
)

var objectPrefixes = []string{"cs_", "py_", "ch_", "pi_", "in_"}

// DatedPeriodID names a subscription item's period by its start, which both Stripe and RevenueCat give.
func DatedPeriodID(item storage.Text, seconds int64) storage.Text {
	return storage.Text(fmt.Sprintf("%s@%d", item, seconds))
}

// NumberedPeriodID names a period by RevenueCat's count.
func NumberedPeriodID(item storage.Text, number int64) storage.Text {
	return storage.Text(fmt.Sprintf("%s:%d", item, number))
}

// PaymentRank orders the ids of one payment. It is 0 for what is no id of Stripe's.
func PaymentRank(id storage.Text) int {
	begins := func(prefix string) bool { return strings.HasPrefix(string(id), prefix) }
	if place := slices.IndexFunc(objectPrefixes, begins); place >= 0 {
		return firstObject + place
	}
	switch {
	case !begins("si_") && !begins("sub_"):
		return 0
	case strings.Contains(string(id), ":"):
		return numberedPeriod
	}
	return datedPeriod
}

// PaymentID returns the id under which a payment's events are stored. Any other id stays as it is.
func PaymentID(q storage.Querier, accountID int64, id storage.Text) (storage.Text, error) {
	for PaymentRank(id) > 0 { // each step raises the rank
		better, err := storage.One[storage.Text](q,
			`SELECT (SELECT better_id FROM payment_ids WHERE user_id = ? AND id = ?)`, accountID, id)
		if err != nil || better == "" {
			return id, err
		}
		id = better
	}
	return id, nil
}

// SupersedePaymentID has an id lead to one of a higher rank.
func SupersedePaymentID(tx *storage.Tx, accountID int64, id, better storage.Text) error {
	_, err := tx.Exec(`INSERT INTO payment_ids (user_id, id, better_id) VALUES (?, ?, ?)`, accountID, id, better)
	return err
}
