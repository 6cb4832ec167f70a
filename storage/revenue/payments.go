package revenue

import (
	"crypto/sha3"
	"crypto/subtle"
	"fmt"
	"slices"
	"strings"

	"tapline/storage"
	"tapline/storage/reports"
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
		better, err := storage.One[[]byte](q, `SELECT (SELECT better_id FROM payment_ids WHERE user_id = ? AND hash = ?)`,
			accountID, reports.TransactionHash(accountID, id))
		if err != nil || len(better) == 0 {
			return id, err
		}
		id = storage.Text(veil(accountID, id, better))
	}
	return id, nil
}

// SupersedePaymentID has an id lead to one of a higher rank.
func SupersedePaymentID(tx *storage.Tx, accountID int64, id, better storage.Text) error {
	_, err := tx.Exec(`INSERT INTO payment_ids (user_id, hash, better_id) VALUES (?, ?, ?)`,
		accountID, reports.TransactionHash(accountID, id), veil(accountID, id, []byte(better)))
	return err
}

// veil encrypts or decrypts the one text that an id leads to. The rows outlast an
// erasure, so that a refund finds its purchase, and must not give the ids away.
func veil(accountID int64, id storage.Text, text []byte) []byte {
	stream := sha3.SumSHAKE256(fmt.Appendf(nil, "%d:payment:%s", accountID, id), len(text))
	subtle.XORBytes(stream, stream, text)
	return stream
}
