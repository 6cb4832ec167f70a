// Package audit holds each account's log of who changed what, and of the API
// calls that were refused as malformed.
package audit

import (
	"math"

	"tapline/storage"
)

// Entry is one row, under the API's names.
type Entry struct {
	_ struct{} `skip:"user_id"`

	Seq       int64  `db:"seq" json:"seq"`
	Action    string `db:"action" json:"action"`
	Actor     `json:"actor"`
	Target    storage.Text `db:"target" json:"target"`
	Changes   storage.JSON `db:"changes" json:"changes" openapi:"object"`
	IPHash    storage.Text `db:"ip_hash" json:"ip_hash"`
	UserAgent storage.Text `db:"user_agent" json:"user_agent"`
	RequestID storage.Text `db:"request_id" json:"request_id"`
	CreatedAt storage.Time `db:"created_at" json:"created_at" openapi:"required"`
}

// Actor is who acted.
type Actor struct {
	Type  string       `db:"actor_type" json:"type"` // user, account_key, sdk_key, system or anonymous
	ID    storage.Text `db:"actor_id" json:"id"`
	Label storage.Text `db:"actor_label" json:"label"`
}

// Add gives an entry its number and its time.
func Add(tx *storage.Tx, accountID int64, e Entry) error {
	_, err := tx.Exec(`INSERT INTO audit_events
		(user_id, seq, action, actor_type, actor_id, actor_label, target, changes, ip_hash, user_agent, request_id, created_at)
		VALUES (?1, coalesce((SELECT max(seq) FROM audit_events WHERE user_id = ?1), 0) + 1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)`,
		accountID, e.Action, e.Type, e.ID, e.Label, e.Target, e.Changes, e.IPHash, e.UserAgent, e.RequestID, tx.Now())
	return err
}

// Before returns the entries below a number, newest first. Zero starts at the newest.
func Before(q storage.Querier, accountID, seq int64, limit int) ([]Entry, error) {
	if seq == 0 {
		seq = math.MaxInt64
	}
	return storage.All[Entry](q, `SELECT * FROM audit_events WHERE user_id = ? AND seq < ? ORDER BY seq DESC LIMIT ?`,
		accountID, seq, limit)
}

// After returns the entries above a number, oldest first.
func After(q storage.Querier, accountID, seq int64, limit int) ([]Entry, error) {
	return storage.All[Entry](q, `SELECT * FROM audit_events WHERE user_id = ? AND seq > ? ORDER BY seq LIMIT ?`,
		accountID, seq, limit)
}

// Missing counts the gaps in an account's numbers.
func Missing(q storage.Querier, accountID int64) (int64, error) {
	return storage.One[int64](q, `SELECT max(seq) - count(*) FROM audit_events WHERE user_id = ?`, accountID)
}

// ComponentName is its name in the OpenAPI document, which has another Entry.
func (Entry) ComponentName() string { return "audit.Entry" }
