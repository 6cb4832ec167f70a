// Package activity is what the primary does with events, app opens and pings.
//
// Records arrive in any order, so nothing here depends on what came first.
// Receipt times settle every tie, and what an event is credited to is worked
// out again whenever its install or its purchase arrives or changes.
package activity

import (
	"time"

	"tapline/node/records"
	"tapline/storage"
	"tapline/storage/devicedays"
	"tapline/storage/opens"
)

// The records that a node appends.
const (
	Batches = records.Kind[Batch](records.Events)
	Opens   = records.Kind[opens.Open](records.AppOpen)
	Pings   = records.Kind[devicedays.Ping](records.DevicePing)
)

// An erasure's tombstone lasts this long.
const tombstoneLife = 8 * 24 * time.Hour

// Register lets the primary apply the records.
func Register(registry records.Registry) {
	Batches.Handle(registry, each(ApplyBatch))
	Opens.Handle(registry, ApplyOpens)
	Pings.Handle(registry, each(applyPing))
}

func each[T any](apply func(*storage.Tx, T) error) func(*storage.Tx, []T) error {
	return func(tx *storage.Tx, values []T) error {
		for _, value := range values {
			if err := apply(tx, value); err != nil {
				return err
			}
		}
		return nil
	}
}

// tooLateToName reports whether a record could be of a person who was erased
// while it waited. Such a record counts, but names nobody.
func tooLateToName(tx *storage.Tx, received storage.Time) bool {
	return tx.Now().Sub(received) > tombstoneLife
}

func applyPing(tx *storage.Tx, ping devicedays.Ping) error {
	if tooLateToName(tx, ping.Received) {
		return nil
	}
	return devicedays.Add(tx, ping)
}
