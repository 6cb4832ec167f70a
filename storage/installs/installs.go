// Package installs holds first launches and their verdicts.
package installs

import "tapline/storage"

// Install is one row.
type Install struct {
	Seq         int64        `db:"seq"`
	ID          string       `db:"id"`
	AccountID   int64        `db:"user_id"`
	CreatedAt   storage.Time `db:"created_at"`
	IsReinstall bool         `db:"is_reinstall"`
	IPHash      []byte       `db:"ip_hash"`
	IPRaw       storage.Text `db:"ip_raw"`
	Launch

	Matched         bool         `db:"matched"`
	MatchedClickID  storage.Text `db:"matched_click_id"`
	MatchedLinkSeq  *int64       `db:"matched_link_seq"`
	MatchedSlug     storage.Text `db:"matched_slug"`
	MatchSource     storage.Text `db:"match_source"`
	ReferrerSource  storage.Text `db:"referrer_source"`
	MatchConfidence storage.Text `db:"match_confidence"`
	FraudFlags      []string     `db:"fraud_flags,json"`
}

// Launch is what the SDK reports at its first launch, under the API's names.
type Launch struct {
	AttemptID       storage.Text `db:"install_attempt_id" json:"install_attempt_id" match:"[A-Za-z0-9_-]{8,64}"`
	InstallState    storage.Text `db:"install_state" json:"install_state" match:"install|reinstall|update"`
	DeviceID        storage.Text `db:"device_id" json:"device_id" cut:"128"`
	OS              storage.Text `db:"os" json:"os" cut:"32"`
	InstallReferrer storage.Text `db:"install_referrer" json:"install_referrer" cut:"2048"`
	ReferrerStore   storage.Text `db:"referrer_store" json:"referrer_store" match:"google_play|huawei|samsung|xiaomi|vivo"`
}

// Add stores an install, and gives it its id.
func Add(tx *storage.Tx, install Install) (Install, error) {
	install.ID = storage.NewID()
	var err error
	install.Seq, err = storage.Insert(tx, "app_installs", install)
	return install, err
}

// ByAttempt returns the install with an idempotency key, or nil.
func ByAttempt(q storage.Querier, accountID int64, attemptID storage.Text) (*Install, error) {
	return storage.Optional(storage.One[Install](q, `SELECT * FROM app_installs WHERE user_id = ? AND install_attempt_id = ?`, accountID, attemptID))
}

// Holding returns the install that holds a click, or nil.
func Holding(q storage.Querier, accountID int64, clickID string) (*Install, error) {
	return storage.Optional(storage.One[Install](q, `SELECT * FROM app_installs WHERE user_id = ? AND matched_click_id = ?`, accountID, clickID))
}

// DeviceIsKnown reports whether a device already has a first install.
func DeviceIsKnown(q storage.Querier, accountID int64, deviceID storage.Text) (bool, error) {
	return storage.One[bool](q, `SELECT EXISTS (SELECT 1 FROM app_installs WHERE user_id = ? AND device_id = ? AND NOT is_reinstall)`, accountID, deviceID)
}
