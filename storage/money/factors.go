package money

import (
	"math"

	"tapline/storage"
)

// Factor turns one currency into another. It is zero where there is no rate.
type Factor float64

// Of converts an amount. Like ConvertSQL, it can be a millionth off.
func (f Factor) Of(amount Amount) Amount {
	if f == 1 {
		return amount
	}
	const most = math.MaxInt64 / 2
	return Amount(max(-most, min(math.Round(float64(amount)*float64(f)), most)))
}

// FactorsOn returns the factor of each UTC midnight, by Convert's rule. A day whose own rate the account waits for has none.
func FactorsOn(q storage.Querier, accountID int64, from, to string, days []storage.Time) ([]Factor, error) {
	numbers := make([]int64, len(days)) // a Time is a text in JSON
	for i, day := range days {
		numbers[i] = int64(day)
	}
	return storage.All[Factor](q, `SELECT iif(`+AwaitsDaySQL("?1", "?2, ?3", "days.value")+`, 0.0,
		coalesce(CAST(`+rateSQL("?3", "days.value")+` AS REAL) / CAST(`+rateSQL("?2", "days.value")+` AS REAL), 0.0))
		FROM json_each(?4) days ORDER BY days.key`, accountID, from, to, storage.List(numbers))
}
