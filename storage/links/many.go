package links

import "tapline/storage"

// AddAll stores new links that have their ids and times.
func AddAll(tx *storage.Tx, list []Link) error { return storage.InsertAll(tx, "links", list) }

// WithSlugs returns an account's links, of either kind and in any state, by slug.
func WithSlugs(q storage.Querier, accountID int64, slugs []string) (map[string]Link, error) {
	found, err := all(q, `user_id = ? AND slug IN (SELECT value FROM json_each(?))`, accountID, storage.List(slugs))
	bySlug := make(map[string]Link, len(found))
	for _, link := range found {
		bySlug[link.Slug] = link
	}
	return bySlug, err
}

// Existing returns those of these links that have a row, in any state.
func Existing(q storage.Querier, seqs []int64) (map[int64]bool, error) {
	found := make(map[int64]bool, len(seqs))
	err := storage.Each(q, func(seq int64) error {
		found[seq] = true
		return nil
	}, `SELECT seq FROM links WHERE seq IN (SELECT value FROM json_each(?))`, storage.List(seqs))
	return found, err
}
