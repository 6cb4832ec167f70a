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
		at, err := storage.One[storage.Time](q, `SELECT max(erased_at) FROM erasures WHERE user_id = ? AND subject = ? AND reference = ?`,
			accountID, string(subject), Reference(accountID, subject, string(id)))
		if err != nil {
			return 0, err
		}
		last = max(last, at)
	}
	return last, nil
}

// ReferrerErased reports whether a customer was erased after a link or a tap named them.
func ReferrerErased(q storage.Querier, accountID int64, customerID storage.Text, named storage.Time) (bool, error) {
	erased, err := EverErasedAt(q, accountID, Names{retention.Customer: customerID})
	return named != 0 && erased >= named, err
}
