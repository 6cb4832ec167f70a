package accounts

import "tapline/storage"

// SiteKey is a website's public key, under the API's names.
type SiteKey struct {
	Seq       int64  `db:"seq" json:"-"`
	AccountID int64  `db:"user_id" json:"-"`
	ID        string `db:"id" json:"id"`
	Key       string `db:"site_key" json:"key"`
	SiteSettings
	CreatedAt storage.Time `db:"created_at" json:"created_at" openapi:"required"`
}

// SiteSettings is what can be changed of a key.
type SiteSettings struct {
	Name    storage.Text `db:"name" json:"name"`
	Origins []string     `db:"origins,json" json:"origins"` // as browsers send them
}

// SiteKeys returns an account's keys, oldest first.
func SiteKeys(q storage.Querier, accountID int64) ([]SiteKey, error) {
	return storage.All[SiteKey](q, `SELECT * FROM site_keys WHERE user_id = ? ORDER BY seq`, accountID)
}

// SiteKeyByID returns one of an account's keys, or storage.ErrNotFound.
func SiteKeyByID(q storage.Querier, accountID int64, id string) (SiteKey, error) {
	return storage.One[SiteKey](q, `SELECT * FROM site_keys WHERE user_id = ? AND id = ?`, accountID, id)
}

// SiteKeyByText returns any account's key, or storage.ErrNotFound.
func SiteKeyByText(q storage.Querier, key string) (SiteKey, error) {
	return storage.One[SiteKey](q, `SELECT * FROM site_keys WHERE site_key = ?`, key)
}

// AddSiteKey gives an account a key.
func AddSiteKey(tx *storage.Tx, accountID int64, key string, settings SiteSettings) (added SiteKey, err error) {
	added = SiteKey{AccountID: accountID, ID: storage.NewID(), Key: key, SiteSettings: settings, CreatedAt: tx.Now()}
	added.Seq, err = storage.Insert(tx, "site_keys", added)
	return added, err
}

// SaveSiteKey writes what differs between a key as it was read and as it should be.
func SaveSiteKey(tx *storage.Tx, stored, changed SiteKey) error {
	return storage.Save(tx, "site_keys", stored, changed)
}

// DeleteSiteKey ends a key.
func DeleteSiteKey(tx *storage.Tx, key SiteKey) error {
	_, err := tx.Exec(`DELETE FROM site_keys WHERE seq = ?`, key.Seq)
	return err
}
