package raftlog

import "time"

// Limits say how much log to keep for members that fall behind. A member that
// needs more takes a copy of the database instead.
type Limits struct {
	Entries uint64
	Bytes   uint64
	Age     time.Duration
}

// Excess returns the last index that must go for the log to fit its limits, or
// 0 if it fits.
func (s *Store) Excess(limits Limits, now time.Time) (uint64, error) {
	cutoff := now.Add(-limits.Age).UnixMilli()
	// Summing the sizes reads every row, so first ask what is cheap to know.
	over, err := s.number(`SELECT coalesce(
		(SELECT max(position) FROM entries) - (SELECT min(position) FROM entries) >= ?1
		OR (page_count - freelist_count) * page_size > ?2
		OR (SELECT appended_at FROM entries ORDER BY position LIMIT 1) < ?3, 0)
		FROM pragma_page_count, pragma_freelist_count, pragma_page_size`, limits.Entries, limits.Bytes, cutoff)
	if err != nil || over == 0 {
		return 0, err
	}
	// Cut an eighth deeper than needed, so that the next check is cheap again.
	return s.number(`SELECT coalesce(max(position), 0) FROM (
			SELECT position, appended_at, first_value(position) OVER newer - position AS entries,
				sum(coalesce(length(data), 0) + 64) OVER newer AS bytes
			FROM entries WINDOW newer AS (ORDER BY position DESC))
		WHERE entries >= ?1 OR bytes > ?2 OR appended_at < ?3`,
		limits.Entries-limits.Entries/8, limits.Bytes-limits.Bytes/8, cutoff+limits.Age.Milliseconds()/8)
}
