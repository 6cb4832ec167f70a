package alerts

import "tapline/storage"

// WatchedFiles holds each association file that has ever worked, by URL: since when it has not, or zero while it does.
type WatchedFiles map[string]storage.Time

// FilesOf returns an account's.
func FilesOf(q storage.Querier, accountID int64) (WatchedFiles, error) {
	type row struct {
		URL      string       `db:"url"`
		BadSince storage.Time `db:"bad_since"`
	}
	files := WatchedFiles{}
	return files, storage.Each(q, func(r row) error {
		files[r.URL] = r.BadSince
		return nil
	}, `SELECT url, bad_since FROM alert_files WHERE user_id = ?`, accountID)
}

// SaveFiles replaces an account's.
func SaveFiles(tx *storage.Tx, accountID int64, files WatchedFiles) error {
	if _, err := tx.Exec(`DELETE FROM alert_files WHERE user_id = ?`, accountID); err != nil {
		return err
	}
	for url, badSince := range files {
		if _, err := tx.Exec(`INSERT INTO alert_files (user_id, url, bad_since) VALUES (?, ?, ?)`, accountID, url, badSince); err != nil {
			return err
		}
	}
	return nil
}
