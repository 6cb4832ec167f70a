package revenue

import (
	"tapline/storage"
	"tapline/storage/reports"
)

// PlayToken is what Play has said of a purchase token.
type PlayToken struct {
	_ struct{} `skip:"seq user_id hash updated_at"`

	IsTest    bool         `db:"is_test"`
	Renewals  int          `db:"renewals"` // how many were notified
	RenewedAt storage.Time `db:"renewed_at"`
	Voided    int          `db:"voided"` // the highest activity.RenewalNumber of a voided order
	RevokedAt storage.Time `db:"revoked_at"`
}

// NotePlayToken adds what one notification says to what is known of its token.
func NotePlayToken(tx *storage.Tx, accountID int64, token storage.Text, news PlayToken) error {
	_, err := tx.Exec(`INSERT INTO play_tokens (user_id, hash, is_test, renewals, renewed_at, voided, revoked_at, updated_at)
		VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET
			is_test = max(is_test, ?3), renewals = renewals + ?4, renewed_at = coalesce(max(renewed_at, ?5), renewed_at, ?5),
			voided = max(voided, ?6), revoked_at = coalesce(min(revoked_at, ?7), revoked_at, ?7), updated_at = ?8`,
		accountID, reports.TransactionHash(accountID, token),
		news.IsTest, news.Renewals, news.RenewedAt, news.Voided, news.RevokedAt, tx.Now())
	return err
}

// KnownPlayToken returns what is known of a token, or nil.
func KnownPlayToken(q storage.Querier, accountID int64, token storage.Text) (*PlayToken, error) {
	return storage.Optional(storage.One[PlayToken](q, `SELECT * FROM play_tokens WHERE user_id = ? AND hash = ?`,
		accountID, reports.TransactionHash(accountID, token)))
}
