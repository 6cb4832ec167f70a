package installs

import (
	"time"

	"tapline/storage"
)

// HeadStart is how long before its install a device's activity still belongs
// to it. The SDK sends events while it waits for the store's referrer.
const HeadStart = time.Hour

// InUse returns the install that a device had at a time, or nil: its newest, or
// if creditedFirst its newest credited one. A device that had none gets the
// first that followed within HeadStart.
func InUse(q storage.Querier, accountID int64, deviceID storage.Text, at storage.Time, creditedFirst bool) (*Install, error) {
	const ofDevice = `SELECT seq FROM app_installs INDEXED BY app_installs_by_device WHERE user_id = ?1 AND device_id = ?2`
	return storage.Optional(storage.One[Install](q, `SELECT * FROM app_installs WHERE seq = coalesce(
		(`+ofDevice+` AND created_at <= ?3 ORDER BY matched AND ?5 DESC, created_at DESC, seq DESC LIMIT 1),
		(`+ofDevice+` AND created_at <= ?4 ORDER BY created_at, seq LIMIT 1))`, accountID, deviceID, at, at.Add(HeadStart), creditedFirst))
}
