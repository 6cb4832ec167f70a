package links

import (
	"time"

	"tapline/storage"
	"tapline/storage/retention"
)

// QuotaRetention declares the table that has a row for each key that has shared a link.
var QuotaRetention = []retention.Table{{
	Name: "link_quotas", About: "How many links each SDK key made on its last day of use",
	Plain: "seq user_id key_id day spent",
}}

func dayOf(at storage.Time) storage.Time { return storage.At(at.UTC().Truncate(24 * time.Hour)) }

// QuotaSpent returns what a key has spent in the UTC day of a time.
func QuotaSpent(q storage.Querier, accountID int64, keyID string, at storage.Time) (int, error) {
	return storage.One[int](q, `SELECT coalesce(sum(spent), 0) FROM link_quotas
		WHERE user_id = ? AND key_id = ? AND day = ?`, accountID, keyID, dayOf(at))
}

// SpendQuota adds to what a key has spent today.
func SpendQuota(tx *storage.Tx, accountID int64, keyID string, amount int) error {
	_, err := tx.Exec(`INSERT INTO link_quotas (user_id, key_id, day, spent) VALUES (?, ?, ?, ?)
		ON CONFLICT (user_id, key_id) DO UPDATE
		SET spent = iif(day = excluded.day, spent, 0) + excluded.spent, day = excluded.day`,
		accountID, keyID, dayOf(tx.Now()), amount)
	return err
}
