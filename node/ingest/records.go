package ingest

import (
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/activity"
)

// Events, opens and pings arrive in any order, so nothing depends on what came first.
// Receipt times settle every tie, and what an event is credited to is worked
// out again whenever its install or its purchase arrives or changes.

// The records that a node appends.
const (
	Batches = core.RecordKind[Batch](core.EventsRecord)
	Opens   = core.RecordKind[activity.Open](core.AppOpenRecord)
	Pings   = core.RecordKind[activity.Ping](core.DevicePingRecord)
)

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
