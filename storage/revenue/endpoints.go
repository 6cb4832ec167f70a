package revenue

import (
	"tapline/storage"
)

// Endpoint is one app's pair of URLs, which share a token.
type Endpoint struct {
	AppID          string       `db:"app_id"`
	AccountID      int64        `db:"user_id"`
	ServiceAccount storage.Text `db:"play_service_account"`
	Token
}

// Token is the secret in an endpoint's URLs.
type Token struct {
	Hash   []byte `db:"token_hash"`
	Sealed []byte `db:"token_sealed"`
}

// EndpointOf returns an app's endpoint, or nil.
func EndpointOf(q storage.Querier, appID string) (*Endpoint, error) {
	return storage.Optional(storage.One[Endpoint](q, `SELECT * FROM app_store_endpoints WHERE app_id = ?`, appID))
}

// EndpointByToken returns an endpoint, or storage.ErrNotFound.
func EndpointByToken(q storage.Querier, hash []byte) (Endpoint, error) {
	return storage.One[Endpoint](q, `SELECT * FROM app_store_endpoints WHERE token_hash = ?`, hash)
}

// SetEndpoint replaces an app's endpoint, or with nil removes it.
func SetEndpoint(tx *storage.Tx, appID string, endpoint *Endpoint) error {
	if _, err := tx.Exec(`DELETE FROM app_store_endpoints WHERE app_id = ?`, appID); err != nil || endpoint == nil {
		return err
	}
	_, err := storage.Insert(tx, "app_store_endpoints", *endpoint)
	return err
}
