package installs

import "tapline/storage"

// AwaitingApple returns up to limit installs whose Search Ads token is not settled, the oldest token first.
func AwaitingApple(q storage.Querier, limit int) ([]Install, error) {
	return storage.All[Install](q, `SELECT * FROM app_installs WHERE asa_status = 'pending' ORDER BY asa_token_at, seq LIMIT ?`, limit)
}
