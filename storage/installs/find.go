package installs

import (
	"math"
	"time"

	"tapline/storage"
)

// ByID returns one of an account's installs, or storage.ErrNotFound.
func ByID(q storage.Querier, accountID int64, id string) (Install, error) {
	return storage.One[Install](q, `SELECT * FROM app_installs WHERE id = ? AND user_id = ?`, id, accountID)
}

// BySeq returns an install, or nil.
func BySeq(q storage.Querier, accountID, seq int64) (*Install, error) {
	return storage.Optional(storage.One[Install](q, `SELECT * FROM app_installs WHERE seq = ? AND user_id = ?`,
		seq, accountID))
}

// Any number of phones can send one device id, so each question about a device
// reads one end of an index.
const (
	ofDevice = `SELECT seq FROM app_installs WHERE user_id = ?1 AND device_id = ?2`
	newest   = ` ORDER BY created_at DESC, seq DESC LIMIT 1`
	// Only a link's credit has an index, so an ad's is looked for among the device's latest hundred.
	latestEarned = `SELECT seq FROM (SELECT seq, matched OR ad_campaign_seq IS NOT NULL AS earned FROM app_installs
		WHERE user_id = ?1 AND device_id = ?2 AND created_at <= ?3 ORDER BY created_at DESC, seq DESC LIMIT 100)
		WHERE earned LIMIT 1`
)

// ByDevice returns a device's newest install that a link earned, else that an ad
// did, else its newest, or storage.ErrNotFound.
func ByDevice(q storage.Querier, accountID int64, deviceID storage.Text) (Install, error) {
	return storage.One[Install](q, `SELECT * FROM app_installs WHERE seq = coalesce(
		(`+ofDevice+` AND matched`+newest+`), (`+latestEarned+`), (`+ofDevice+newest+`))`,
		accountID, deviceID, int64(math.MaxInt64))
}

// ByAttempt returns the install with an idempotency key, or nil.
func ByAttempt(q storage.Querier, accountID int64, attemptID storage.Text) (*Install, error) {
	return storage.Optional(storage.One[Install](q, `SELECT * FROM app_installs
		WHERE user_id = ? AND install_attempt_id = ?`, accountID, attemptID))
}

// Holding returns the install that holds a click, or nil.
func Holding(q storage.Querier, accountID int64, clickID string) (*Install, error) {
	return storage.Optional(storage.One[Install](q, `SELECT * FROM app_installs
		WHERE user_id = ? AND matched_click_id = ?`, accountID, clickID))
}

// DeviceIsKnown reports whether a device already has an install that is no
// reinstall, or a hundred of any kind. An update counts: the app was there.
func DeviceIsKnown(q storage.Querier, accountID int64, deviceID storage.Text) (bool, error) {
	return storage.One[bool](q, `SELECT count(*) = 100 OR count(*) > total(is_reinstall) FROM
		(SELECT is_reinstall FROM app_installs WHERE user_id = ? AND device_id = ? LIMIT 100)`, accountID, deviceID)
}

// headStart is how long before its install a device's activity still belongs
// to it. The SDK sends events while it waits for the store's referrer.
const headStart = time.Hour

// InUse returns the install that a device had at a time, or nil: its newest, or
// if creditedFirst its newest earned one. A device that had none gets the
// first that followed within headStart.
func InUse(
	q storage.Querier, accountID int64, deviceID storage.Text, at storage.Time, creditedFirst bool,
) (*Install, error) {
	return storage.Optional(storage.One[Install](q, `SELECT * FROM app_installs WHERE seq = coalesce(
		iif(?5, coalesce((`+latestEarned+`), (`+ofDevice+` AND matched AND created_at <= ?3`+newest+`)), NULL),
		(`+ofDevice+` AND created_at <= ?3`+newest+`),
		(`+ofDevice+` AND created_at <= ?4 ORDER BY created_at, seq LIMIT 1))`,
		accountID, deviceID, at, at.Add(headStart), creditedFirst))
}

// InUseSince returns the earliest time for which InUse can give an install.
func InUseSince(q storage.Querier, install Install) (storage.Time, error) {
	isFirst, err := storage.One[bool](q, `SELECT NOT EXISTS (`+ofDevice+` AND created_at < ?3)`,
		install.AccountID, install.DeviceID, install.CreatedAt)
	if isFirst {
		return install.CreatedAt.Add(-headStart), err
	}
	return install.CreatedAt, err
}
