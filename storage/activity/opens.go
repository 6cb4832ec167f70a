package activity

import "tapline/storage"

// Open is one time that a link opened the app. It travels through the outbox,
// so a field's number never changes.
type Open struct {
	_ struct{} `skip:"seq"`

	ID         string       `db:"id" cbor:"1,keyasint"`
	AccountID  int64        `db:"user_id" cbor:"2,keyasint"`
	CreatedAt  storage.Time `db:"created_at" cbor:"3,keyasint"`
	LinkSeq    int64        `db:"link_seq" cbor:"4,keyasint"`
	Slug       string       `db:"slug" cbor:"5,keyasint"`
	ClickID    storage.Text `db:"click_id" cbor:"6,keyasint,omitempty"`
	DeviceID   storage.Text `db:"device_id" cbor:"7,keyasint,omitempty"`
	InstallID  storage.Text `db:"install_id" cbor:"8,keyasint,omitempty"`
	AppVersion storage.Text `db:"app_version" cbor:"9,keyasint,omitempty"`
	OS         storage.Text `db:"os" cbor:"10,keyasint,omitempty"`
	IPHash     []byte       `db:"ip_hash" cbor:"11,keyasint,omitempty"`
	// ClientOpenID is the app's own name for the open, by which a repeat is known.
	ClientOpenID storage.Text `db:"client_open_id" cbor:"12,keyasint,omitempty"`
}

// Owner is the account whose share of the outbox it takes.
func (o Open) Owner() int64 { return o.AccountID }

// AddOpens stores opens.
func AddOpens(tx *storage.Tx, opens []Open) error { return storage.InsertAll(tx, "app_opens", opens) }

// OpenByClientID returns nil for an id that is empty or new.
func OpenByClientID(q storage.Querier, accountID int64, id storage.Text) (*Open, error) {
	if id == "" {
		return nil, nil
	}
	return storage.Optional(storage.One[Open](q,
		`SELECT * FROM app_opens WHERE user_id = ? AND client_open_id = ? ORDER BY seq LIMIT 1`, accountID, id))
}

// LastOpen returns the newest open of a device or an install, or nil. Either id can be empty.
func LastOpen(q storage.Querier, accountID int64, deviceID, installID storage.Text) (*Open, error) {
	const newest = ` ORDER BY created_at DESC, seq DESC LIMIT 1`
	return storage.Optional(storage.One[Open](q, `SELECT * FROM app_opens WHERE seq IN (
		(SELECT seq FROM app_opens WHERE user_id = ?1 AND device_id = ?2`+newest+`),
		(SELECT seq FROM app_opens WHERE user_id = ?1 AND install_id = ?3`+newest+`))`+newest, accountID, deviceID, installID))
}

// OpenBefore returns the newest open up to a time, or nil: the install's, or with no install the device's.
func OpenBefore(q storage.Querier, accountID int64, deviceID, installID storage.Text, at storage.Time) (*Open, error) {
	column, id := "install_id", installID
	if installID == "" {
		column, id = "device_id", deviceID
	}
	return storage.Optional(storage.One[Open](q, `SELECT * FROM app_opens WHERE user_id = ? AND `+column+` = ?
		AND created_at <= ? ORDER BY created_at DESC, seq DESC LIMIT 1`, accountID, id, at))
}

// StoredOpen is an open with its place in the table.
type StoredOpen struct {
	Seq int64 `db:"seq"`
	Open
}

// OpensAfter returns the first opens of an open's device that are not older than it.
func OpensAfter(q storage.Querier, open Open, limit int) ([]StoredOpen, error) {
	return storage.All[StoredOpen](q, `SELECT * FROM app_opens WHERE user_id = ? AND device_id = ? AND created_at >= ?
		ORDER BY created_at, seq LIMIT ?`, open.AccountID, open.DeviceID, open.CreatedAt, limit)
}

// NameClick sets the click of a stored open.
func NameClick(tx *storage.Tx, seq int64, clickID string) error {
	_, err := tx.Exec(`UPDATE app_opens SET click_id = ? WHERE seq = ?`, clickID, seq)
	return err
}

// EventsAfter returns the first events of an open's device that are not older than the open.
func EventsAfter(q storage.Querier, open Open, limit int) ([]Event, error) {
	return storage.All[Event](q, `SELECT * FROM events INDEXED BY events_by_device
		WHERE user_id = ? AND device_id = ? AND created_at >= ? ORDER BY created_at LIMIT ?`,
		open.AccountID, open.DeviceID, open.CreatedAt, limit)
}
