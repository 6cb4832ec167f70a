package accounts

import "tapline/storage"

// SetCurrency changes the currency of an account's totals. It converts nothing.
func SetCurrency(tx *storage.Tx, id int64, currency string) error {
	_, err := tx.Exec(`UPDATE users SET currency = ? WHERE id = ?`, currency, id)
	return err
}
