package activity

import (
	"time"

	"tapline/storage"
)

// Ping is one start of the app. It travels through the outbox, so a field's
// number never changes.
type Ping struct {
	AccountID  int64        `cbor:"1,keyasint"`
	Received   storage.Time `cbor:"2,keyasint"`
	DeviceID   storage.Text `cbor:"3,keyasint"`
	AppVersion storage.Text `cbor:"4,keyasint,omitempty"`
	OS         storage.Text `cbor:"5,keyasint,omitempty"`
}

// Owner is the account whose share of the outbox it takes.
func (p Ping) Owner() int64 { return p.AccountID }

// AddPing keeps a ping if it is its device's earliest in its UTC day.
func AddPing(tx *storage.Tx, ping Ping) error {
	day := storage.At(ping.Received.UTC().Truncate(24 * time.Hour))
	_, err := tx.Exec(`INSERT INTO device_days (user_id, device_id, day, created_at, app_version, os) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET created_at = excluded.created_at, app_version = excluded.app_version, os = excluded.os
		WHERE excluded.created_at < created_at`,
		ping.AccountID, ping.DeviceID, day, ping.Received, ping.AppVersion, ping.OS)
	return err
}
