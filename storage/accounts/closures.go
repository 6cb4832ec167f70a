package accounts

import (
	"tapline/storage"
)

// Closure is one deleted account.
type Closure struct {
	AccountID int64        `db:"account_id"`
	ClosedAt  storage.Time `db:"closed_at"`
}

// AddClosure notes that an account is deleted.
func AddClosure(tx *storage.Tx, accountID int64) error {
	_, err := storage.Insert(tx, "closed_accounts", Closure{accountID, tx.Now()})
	return err
}

// Closures returns every closure, the newest first.
func Closures(q storage.Querier) ([]Closure, error) {
	return storage.All[Closure](q, `SELECT * FROM closed_accounts ORDER BY closed_at DESC`)
}

// Forget ends a closure.
func (c Closure) Forget(tx *storage.Tx) error {
	_, err := tx.Exec(`DELETE FROM closed_accounts WHERE account_id = ?`, c.AccountID)
	return err
}
