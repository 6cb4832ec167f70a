// Package accounts holds accounts and their API keys.
package accounts

import "tapline/storage"

// Account owns apps, links and their history. Other tables name it as user_id.
type Account struct {
	ID        int64        `db:"id"`
	Username  string       `db:"username"`
	Email     string       `db:"email"`
	CreatedAt storage.Time `db:"created_at"`
}

// Create adds an account.
func Create(tx *storage.Tx, username, email string) (Account, error) {
	added, err := tx.Exec(`INSERT INTO users (username, email, created_at) VALUES (?, ?, ?)`, username, email, tx.Now())
	if err != nil {
		return Account{}, err
	}
	return ByID(tx, added.LastRowID)
}

// ByID returns an account, or storage.ErrNotFound.
func ByID(q storage.Querier, id int64) (Account, error) {
	return storage.One[Account](q, `SELECT * FROM users WHERE id = ?`, id)
}

// ByUsername returns an account, or storage.ErrNotFound.
func ByUsername(q storage.Querier, username string) (Account, error) {
	return storage.One[Account](q, `SELECT * FROM users WHERE username = ?`, username)
}

// All returns every account, oldest first.
func All(q storage.Querier) ([]Account, error) {
	return storage.All[Account](q, `SELECT * FROM users ORDER BY id`)
}

// Exist reports whether there is any account.
func Exist(q storage.Querier) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM users)`)
}
