package reports

import "tapline/storage"

// IsFrozen reports whether the day of a time may have lost its raw rows.
func IsFrozen(q storage.Querier, accountID int64, at storage.Time) (bool, error) {
	state, err := RollupStateOf(q, accountID)
	return DayOf(at) <= state.Frozen, err
}
