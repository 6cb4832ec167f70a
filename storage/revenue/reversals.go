package revenue

import (
	"tapline/storage"
	"tapline/storage/reports"
)

// NoteReversal remembers that a transaction's refund was taken back at a time.
func NoteReversal(tx *storage.Tx, accountID int64, transactionID storage.Text, at storage.Time) error {
	_, err := tx.Exec(`INSERT INTO refund_reversals (user_id, hash, reversed_at, updated_at) VALUES (?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET reversed_at = max(reversed_at, excluded.reversed_at), updated_at = excluded.updated_at`,
		accountID, reports.TransactionHash(accountID, transactionID), at, tx.Now())
	return err
}

// ReversedAt returns when a transaction's refund was last taken back, or zero.
// The log alone has the reversals that an earlier release received.
func ReversedAt(q storage.Querier, accountID int64, transactionID storage.Text) (storage.Time, error) {
	return storage.One[storage.Time](q, `SELECT max(at) FROM (
		SELECT reversed_at AS at FROM refund_reversals WHERE user_id = ?1 AND hash = ?2
		UNION ALL SELECT sent_at FROM store_notifications
			WHERE user_id = ?1 AND transaction_id = ?3 AND effect = 'reversal' AND outcome != 'rejected')`,
		accountID, reports.TransactionHash(accountID, transactionID), transactionID)
}
