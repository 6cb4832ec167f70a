package clicks

import (
	"encoding/binary"
	"math"

	"tapline/storage"
)

// Buckets is how many equal parts the hashes of addresses fall into.
const Buckets = 1 << 32

// CountAddresses counts the distinct addresses, in the buckets first to last, of
// an account's clicks from one time up to another. Only in an hour that the
// period splits does it read more than the index.
func CountAddresses(q storage.Querier, accountID int64, from, to storage.Time, first, last int64) (int64, error) {
	// A bucket is the first half of a stored hash.
	lowest := binary.BigEndian.AppendUint64(nil, uint64(first)<<32)
	highest := binary.BigEndian.AppendUint64(nil, uint64(last)<<32|math.MaxUint32)
	return storage.One[int64](q, withSlices("?2", "(?3 - 1)")+`SELECT count(DISTINCT ip_hash) FROM slices
		CROSS JOIN clicks INDEXED BY clicks_by_address ON `+rowSlice+` = slice AND user_id = ?1
			AND ip_hash BETWEEN ?4 AND ?5
		WHERE CASE WHEN hour_start BETWEEN ?2 AND ?3 - 3600000 THEN true ELSE clicked_at >= ?2 AND clicked_at < ?3 END`,
		accountID, int64(from), int64(to), lowest, highest)
}
