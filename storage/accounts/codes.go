package accounts

import "tapline/storage"

// CodeKind is what a code is good for.
type CodeKind string

// A ResetCode sets a password, and a LinkCode signs in.
const (
	ResetCode CodeKind = "reset"
	LinkCode  CodeKind = "link"
)

// Code works once.
type Code struct {
	Seq       int64        `db:"seq"`
	Kind      CodeKind     `db:"kind"`
	PersonID  int64        `db:"person_id"`
	TokenHash []byte       `db:"token_hash"`
	ExpiresAt storage.Time `db:"expires_at"`
}

// LiveCode returns a code that can still be used, or storage.ErrNotFound.
func LiveCode(q storage.Querier, kind CodeKind, hash []byte, now storage.Time) (Code, error) {
	return storage.One[Code](q, `SELECT * FROM login_codes WHERE token_hash = ? AND kind = ? AND expires_at > ?`,
		hash, kind, now)
}

// IssueCode stores a code, and cancels the person's earlier one of its kind.
func IssueCode(tx *storage.Tx, code Code) error {
	if err := SpendCode(tx, code); err != nil {
		return err
	}
	_, err := storage.Insert(tx, "login_codes", code)
	return err
}

// SpendCode removes a code.
func SpendCode(tx *storage.Tx, code Code) error {
	_, err := tx.Exec(`DELETE FROM login_codes WHERE person_id = ? AND kind = ?`, code.PersonID, code.Kind)
	return err
}
