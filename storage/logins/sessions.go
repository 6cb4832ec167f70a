// Package logins holds dashboard sessions and single-use codes, each by the
// hash of its secret.
package logins

import "tapline/storage"

// Method is how a session began.
type Method string

// The methods.
const (
	ByPassword Method = "password"
	ByProvider Method = "provider"
	ByLink     Method = "link"
)

// Session is one browser's sign-in. Signing out deletes it.
type Session struct {
	Seq        int64        `db:"seq"`
	ID         string       `db:"id"`
	PersonID   int64        `db:"person_id"`
	SecretHash []byte       `db:"secret_hash"`
	Generation int64        `db:"generation"` // of the token that is current
	Method     Method       `db:"method"`
	Remember   bool         `db:"remember"`
	Browser    string       `db:"browser"`
	CreatedAt  storage.Time `db:"created_at"`
	RotatedAt  storage.Time `db:"rotated_at"`
	ExpiresAt  storage.Time `db:"expires_at"`
}

// BySecret returns a session, expired or not, or storage.ErrNotFound.
func BySecret(q storage.Querier, hash []byte) (Session, error) {
	return storage.One[Session](q, `SELECT * FROM login_sessions WHERE secret_hash = ?`, hash)
}

// Going reports whether a session has neither ended nor expired.
func Going(q storage.Querier, personID int64, id string, now storage.Time) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM login_sessions WHERE person_id = ? AND id = ? AND expires_at > ?)`, personID, id, now)
}

// Active returns a page of a person's sessions, the last used first.
func Active(q storage.Querier, personID int64, now storage.Time, limit, offset int) ([]Session, error) {
	return storage.All[Session](q, `SELECT * FROM login_sessions WHERE person_id = ? AND expires_at > ?
		ORDER BY rotated_at DESC, seq LIMIT ? OFFSET ?`, personID, now, limit, offset)
}

// MaxSessions of one person are kept, so that all can end in one transaction.
const MaxSessions = 1000

// Begin stores a new session, in place of the oldest if the person has MaxSessions.
func Begin(tx *storage.Tx, session Session) (_ Session, err error) {
	if _, err := tx.Exec(`DELETE FROM login_sessions WHERE seq IN (
		SELECT seq FROM login_sessions WHERE person_id = ? ORDER BY seq DESC LIMIT 100 OFFSET ?)`, session.PersonID, MaxSessions-1); err != nil {
		return session, err
	}
	session.ID, session.CreatedAt, session.RotatedAt = storage.NewID(), tx.Now(), tx.Now()
	session.Seq, err = storage.Insert(tx, "login_sessions", session)
	return session, err
}

// Rotate makes a session's next token the current one.
func Rotate(tx *storage.Tx, stored Session) (Session, error) {
	session := stored
	session.Generation, session.RotatedAt = stored.Generation+1, tx.Now()
	return session, storage.Save(tx, "login_sessions", stored, session)
}

// End removes one of a person's sessions, if it is there.
func End(tx *storage.Tx, personID int64, id string) error {
	_, err := tx.Exec(`DELETE FROM login_sessions WHERE person_id = ? AND id = ?`, personID, id)
	return err
}

// EndOthers removes a person's codes, and every session but the one with this id.
func EndOthers(tx *storage.Tx, personID int64, keep string) error {
	if _, err := tx.Exec(`DELETE FROM login_codes WHERE person_id = ?`, personID); err != nil {
		return err
	}
	_, err := tx.Exec(`DELETE FROM login_sessions WHERE person_id = ? AND id != ?`, personID, keep)
	return err
}
