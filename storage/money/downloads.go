package money

import (
	"crypto/sha256"
	"encoding/hex"

	"tapline/storage"
)

// Download is the last try at a file of rates. It is zero if there was none.
type Download struct {
	TriedAt  storage.Time `db:"tried_at"`
	Failures int          `db:"failures"` // in a row; a try counts as one until it ends
	Error    storage.Text `db:"error"`
}

// A URL can hold a key, so only its hash is stored.
func hashOf(url string) string {
	sum := sha256.Sum256([]byte(url))
	return hex.EncodeToString(sum[:12])
}

// LastDownload returns the last try at a URL.
func LastDownload(q storage.Querier, url string) (Download, error) {
	last, err := storage.Optional(storage.One[Download](q,
		`SELECT tried_at, failures, error FROM rate_downloads WHERE url_hash = ?`, hashOf(url)))
	if last == nil {
		return Download{}, err
	}
	return *last, nil
}

// Save stores the try at a URL.
func (d Download) Save(tx *storage.Tx, url string) error {
	_, err := tx.Exec(`INSERT OR REPLACE INTO rate_downloads (url_hash, tried_at, failures, error) VALUES (?, ?, ?, ?)`,
		hashOf(url), d.TriedAt, d.Failures, d.Error)
	return err
}

// ForgetDownload lets a URL be tried again at once.
func ForgetDownload(tx *storage.Tx, url string) error {
	_, err := tx.Exec(`DELETE FROM rate_downloads WHERE url_hash = ?`, hashOf(url))
	return err
}
