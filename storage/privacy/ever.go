package privacy

import (
	"tapline/storage"
	"tapline/storage/retention"
)

// EverErasedAt is ErasedAt for old history, which can arrive after the tombstones have gone.
func EverErasedAt(q storage.Querier, accountID int64, names Names) (storage.Time, error) {
	last, err := ErasedAt(q, accountID, names)
	if err != nil {
		return 0, err
	}
	for subject, id := range names {
		if id == "" {
			continue
		}
		at, err := recordedAt(q, accountID, subject, id)
		if err != nil {
			return 0, err
		}
		last = max(last, at)
	}
	return last, nil
}

func recordedAt(q storage.Querier, accountID int64, subject retention.Subject, id storage.Text) (storage.Time, error) {
	return storage.One[storage.Time](q, `SELECT max(erased_at) FROM erasures WHERE user_id = ? AND subject = ? AND reference = ?`,
		accountID, string(subject), Reference(accountID, subject, string(id)))
}

// ReferrerErased reports whether a customer was erased after a link or a tap named them.
func ReferrerErased(q storage.Querier, accountID int64, customerID storage.Text, named storage.Time) (bool, error) {
	erased, err := EverErasedAt(q, accountID, Names{retention.Customer: customerID})
	return named != 0 && erased >= named, err
}

// ReferrerGone is ReferrerErased for a tap, which can come years after its link
// was shared. It is also true of a later tap, unless the customer has come back.
func ReferrerGone(q storage.Querier, accountID int64, customerID storage.Text, tapped storage.Time) (bool, error) {
	if customerID == "" {
		return false, nil
	}
	erased, err := recordedAt(q, accountID, retention.Customer, customerID)
	if err != nil || erased == 0 || tapped <= erased {
		return erased != 0, err
	}
	return storage.One[bool](q, `SELECT NOT EXISTS (SELECT 1 FROM customers WHERE user_id = ?1 AND customer_id = ?2
		UNION ALL SELECT 1 FROM links WHERE user_id = ?1 AND referrer_customer_id = ?2)`, accountID, customerID)
}
