package referrals

import (
	"time"

	"tapline/storage"
)

const (
	networkMemory = 30 * 24 * time.Hour
	// Bounds the work that one signup can ask of the writer.
	maxDevices = 1000
)

// ReferrerDevices returns the devices on which the referrer had identified, had
// a session or first installed, by the time of the referral.
func ReferrerDevices(q storage.Querier, r *Referral) ([]storage.Text, error) {
	return storage.All[storage.Text](q, `SELECT device_id FROM (
		SELECT device_id FROM events INDEXED BY events_by_customer
			WHERE user_id = ?1 AND customer_id = ?2 AND type = 'identify' AND created_at <= ?3
		UNION SELECT device_id FROM app_sessions INDEXED BY app_sessions_by_customer
			WHERE user_id = ?1 AND customer_id = ?2 AND started_at <= ?3
		UNION SELECT i.device_id FROM customers c JOIN app_installs i ON i.id = c.first_install_id
			WHERE c.user_id = ?1 AND c.customer_id = ?2 AND c.first_install_at <= ?3
		) WHERE device_id IS NOT NULL ORDER BY device_id LIMIT ?4`, r.AccountID, r.ReferrerID, r.CreatedAt, maxDevices)
}

// UsedNetwork reports whether any of the devices installed or opened a link
// from a network in the 30 days before the referral.
func UsedNetwork(q storage.Querier, r *Referral, devices []storage.Text, ipHash []byte) (bool, error) {
	const there = ` WHERE user_id = ?1 AND device_id IN (SELECT value FROM json_each(?2)) AND ip_hash = ?3 AND created_at BETWEEN ?4 AND ?5`
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM app_installs INDEXED BY app_installs_by_device`+there+`)
		OR EXISTS (SELECT 1 FROM app_opens INDEXED BY app_opens_by_device`+there+`)`,
		r.AccountID, storage.List(devices), ipHash, r.CreatedAt.Add(-networkMemory), r.CreatedAt)
}
