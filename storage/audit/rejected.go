package audit

import "tapline/storage"

// RejectedCall is a call that was refused as malformed. It travels through the outbox,
// so a field's number is part of a stored format and never changes.
type RejectedCall struct {
	_ struct{} `skip:"seq"`

	AccountID  int64        `db:"user_id" cbor:"1,keyasint"`
	Method     string       `db:"method" cbor:"2,keyasint"`
	Route      string       `db:"route" cbor:"3,keyasint"`
	Status     int          `db:"status" cbor:"4,keyasint"`
	Code       string       `db:"code" cbor:"5,keyasint"`
	Message    string       `db:"message" cbor:"6,keyasint"`
	SDKName    storage.Text `db:"sdk_name" cbor:"7,keyasint,omitempty"`
	SDKVersion storage.Text `db:"sdk_version" cbor:"8,keyasint,omitempty"`
	BodySHA256 storage.Text `db:"body_sha256" cbor:"9,keyasint,omitempty"`
	BodyBytes  *int64       `db:"body_bytes" cbor:"10,keyasint,omitempty"`
	CreatedAt  storage.Time `db:"created_at" cbor:"11,keyasint"`
}

// AddRejected stores calls.
func AddRejected(tx *storage.Tx, calls []RejectedCall) error {
	return storage.InsertAll(tx, "rejected_requests", calls)
}
