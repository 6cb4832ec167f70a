package revenue

import (
	"fmt"

	"tapline/storage"
)

// Integration is an account's URL for RevenueCat or for Stripe.
type Integration struct {
	Seq       int64        `db:"seq"`
	AccountID int64        `db:"user_id"`
	Provider  storage.Text `db:"provider"` // as its events' ReportedBy
	// Secret is sealed. It is RevenueCat's Authorization value, or Stripe's signing secret once that is known.
	Secret []byte `db:"secret_sealed"`
	Token
}

// LogID stands for an app's id in the log of notifications, which outlasts the URL.
func LogID(accountID int64, provider storage.Text) string {
	return fmt.Sprintf("%s:%d", provider, accountID)
}

// IntegrationOf returns one of an account's integrations, or nil.
func IntegrationOf(q storage.Querier, accountID int64, provider storage.Text) (*Integration, error) {
	return storage.Optional(storage.One[Integration](q,
		`SELECT * FROM integrations WHERE user_id = ? AND provider = ?`, accountID, provider))
}

// IntegrationByToken returns an integration, or storage.ErrNotFound.
func IntegrationByToken(q storage.Querier, provider storage.Text, hash []byte) (Integration, error) {
	return storage.One[Integration](q, `SELECT * FROM integrations WHERE token_hash = ? AND provider = ?`, hash, provider)
}

// SetIntegration replaces one of an account's integrations, or with nil removes it.
func SetIntegration(tx *storage.Tx, accountID int64, provider storage.Text, integration *Integration) error {
	_, err := tx.Exec(`DELETE FROM integrations WHERE user_id = ? AND provider = ?`, accountID, provider)
	if err != nil || integration == nil {
		return err
	}
	_, err = storage.Insert(tx, "integrations", *integration)
	return err
}

// WasRefunded reports whether the log has a refund of a transaction that was sent up to a time.
func WasRefunded(q storage.Querier, accountID int64, transactionID storage.Text, by storage.Time) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM store_notifications
		WHERE user_id = ? AND transaction_id = ? AND effect = 'refund' AND outcome != 'rejected' AND sent_at <= ?)`,
		accountID, transactionID, by)
}
