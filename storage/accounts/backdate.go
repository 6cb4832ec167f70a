package accounts

import "tapline/storage"

// Backdate makes an account, its apps and its links as old as a made-up history.
func Backdate(tx *storage.Tx, id int64, to storage.Time) error {
	for _, rows := range []string{`users SET created_at = ? WHERE id`, `apps SET created_at = ? WHERE user_id`, `links SET created_at = ? WHERE user_id`} {
		if _, err := tx.Exec(`UPDATE `+rows+` = ?`, to, id); err != nil {
			return err
		}
	}
	return nil
}
