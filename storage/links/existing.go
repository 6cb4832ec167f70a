package links

import "tapline/storage"

// Existing returns those of these links that have a row, in any state.
func Existing(q storage.Querier, seqs []int64) (map[int64]bool, error) {
	found := make(map[int64]bool, len(seqs))
	return found, storage.Each(q, func(seq int64) error {
		found[seq] = true
		return nil
	}, `SELECT seq FROM links WHERE seq IN (SELECT value FROM json_each(?))`, storage.List(seqs))
}
