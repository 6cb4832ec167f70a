package logins

import "tapline/storage"

// Kind is what a code is good for.
type Kind string

// A Reset sets a password, and a Link signs in.
const (
	Reset Kind = "reset"
	Link  Kind = "link"
)

// Code works once.
type Code struct {
	Seq       int64        `db:"seq"`
	Kind      Kind         `db:"kind"`
	PersonID  int64        `db:"person_id"`
	TokenHash []byte       `db:"token_hash"`
	ExpiresAt storage.Time `db:"expires_at"`
}

// LiveCode returns a code that can still be used, or storage.ErrNotFound.
func LiveCode(q storage.Querier, kind Kind, hash []byte, now storage.Time) (Code, error) {
	return storage.One[Code](q, `SELECT * FROM login_codes WHERE token_hash = ? AND kind = ? AND expires_at > ?`, hash, kind, now)
}

// Issue stores a code, and cancels the person's earlier one of its kind.
func Issue(tx *storage.Tx, code Code) error {
	if err := Spend(tx, code); err != nil {
		return err
	}
	_, err := storage.Insert(tx, "login_codes", code)
	return err
}

// Spend removes a code.
func Spend(tx *storage.Tx, code Code) error {
	_, err := tx.Exec(`DELETE FROM login_codes WHERE person_id = ? AND kind = ?`, code.PersonID, code.Kind)
	return err
}
