package accounts

import "tapline/storage"

// OwnedKey is a key with the name of its account.
type OwnedKey struct {
	Key
	Username string `db:"username"`
}

// WorkingKeys returns every account's keys that are not revoked.
func WorkingKeys(q storage.Querier) ([]OwnedKey, error) {
	return storage.All[OwnedKey](q, `SELECT api_keys.*, username FROM api_keys JOIN users ON users.id = user_id
		WHERE revoked_at IS NULL ORDER BY api_keys.seq`)
}
