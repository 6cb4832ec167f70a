package activity

import (
	"time"

	"tapline/storage"
)

const (
	networkMemory = 30 * 24 * time.Hour
	// These bound the work that one signup can ask of the writer.
	latestTraces  = 250
	mostOnDevices = 2000
)

// ReferrerDevices returns the devices on which the referrer had identified, had
// a session or first installed, by the time of the referral. It looks at the
// latest identifies and sessions.
func ReferrerDevices(q storage.Querier, r *Referral) ([]storage.Text, error) {
	return storage.All[storage.Text](q, `SELECT device_id FROM (
		SELECT device_id FROM (SELECT device_id, created_at FROM events INDEXED BY events_by_customer
			WHERE user_id = ?1 AND customer_id = ?2 AND type = 'identify' ORDER BY seq DESC LIMIT ?4) WHERE created_at <= ?3
		UNION SELECT device_id FROM (SELECT device_id, started_at FROM app_sessions INDEXED BY app_sessions_by_customer
			WHERE user_id = ?1 AND customer_id = ?2 ORDER BY seq DESC LIMIT ?4) WHERE started_at <= ?3
		UNION SELECT i.device_id FROM customers c JOIN app_installs i ON i.id = c.first_install_id
			WHERE c.user_id = ?1 AND c.customer_id = ?2 AND c.first_install_at <= ?3
		) WHERE device_id IS NOT NULL ORDER BY device_id`, r.AccountID, r.ReferrerID, r.CreatedAt, latestTraces)
}

// UsedNetwork reports whether any of the devices installed or opened a link
// from a network in the 30 days before the referral.
func UsedNetwork(q storage.Querier, r *Referral, devices []storage.Text, ipHash []byte) (bool, error) {
	const onDevices = ` WHERE user_id = ?1 AND device_id IN (SELECT value FROM json_each(?2)) AND created_at BETWEEN ?4 AND ?5 LIMIT ?6`
	return storage.One[bool](q, `SELECT EXISTS (
			SELECT 1 FROM (SELECT ip_hash FROM app_installs INDEXED BY app_installs_by_device`+onDevices+`) WHERE ip_hash = ?3)
		OR EXISTS (SELECT 1 FROM (SELECT ip_hash FROM app_opens INDEXED BY app_opens_by_device`+onDevices+`) WHERE ip_hash = ?3)`,
		r.AccountID, storage.List(devices), ipHash, r.CreatedAt.Add(-networkMemory), r.CreatedAt, mostOnDevices)
}
