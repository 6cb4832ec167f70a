package ingest

import (
	"tapline/storage"
	"tapline/storage/clicks"
)

// ApplyTaps is the delivery of taps, for a command that is on the primary already.
func (in *Ingest) ApplyTaps(tx *storage.Tx, taps []clicks.Tap) error { return in.applyTaps(tx, taps) }

// Register is Install, for such a command.
func (in *Ingest) Register(tx *storage.Tx, launch Launch) (Outcome, error) {
	return in.register(tx, launch)
}
