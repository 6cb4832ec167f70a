package reports

import (
	"math"

	"tapline/storage"
	"tapline/storage/clicks"
)

const (
	firstSample = clicks.Buckets / 1024
	// The standard error of an estimate is one over the root of this: 0.5%.
	sampledAddresses = 40_000
)

// FirstAddress returns the time of the period's first click that still has its address, or else its end.
func (p Period) FirstAddress(q storage.Querier) (storage.Time, error) {
	return storage.One[storage.Time](q, `SELECT coalesce((SELECT clicked_at FROM clicks
		WHERE user_id = ?1 AND clicked_at >= ?2 AND clicked_at < ?3 AND +ip_hash IS NOT NULL ORDER BY clicked_at LIMIT 1), ?3)`, p.args()...)
}

// Visitors counts the distinct addresses of the clicks. It reads every one of them.
func (p Period) Visitors(q storage.Querier) (int64, error) {
	return storage.One[int64](q, `SELECT count(DISTINCT ip_hash) FROM clicks
		WHERE user_id = ?1 AND clicked_at >= ?2 AND clicked_at < ?3`, p.args()...)
}

// EstimateVisitors counts the addresses with the lowest hashes, and scales that
// up. Hashes are spread evenly, so an address is as likely to be in the sample
// however often it clicked. The sample widens until it is large enough, or whole.
func (p Period) EstimateVisitors(q storage.Querier) (int64, error) {
	var found, covered int64
	for next := int64(firstSample); found < sampledAddresses && covered < clicks.Buckets; {
		more, err := clicks.CountAddresses(q, p.AccountID, p.From, p.To, covered, next-1)
		if err != nil {
			return 0, err
		}
		found, covered = found+more, next
		// A tenth too far spares another round.
		next = min(covered*sampledAddresses*11/10/max(found, 1), 32*covered, clicks.Buckets)
	}
	return int64(math.Round(float64(found) * clicks.Buckets / float64(covered))), nil
}
