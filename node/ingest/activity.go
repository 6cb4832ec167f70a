package ingest

import (
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/privacy"
	"tapline/storage/retention"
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

func applyPing(tx *storage.Tx, ping activity.Ping) error {
	if erased, err := isErased(tx, ping.AccountID, ping.Received, ping.DeviceID, "", ""); err != nil || erased || privacy.TooLateToName(tx, ping.Received) {
		return err
	}
	return activity.AddPing(tx, ping)
}

// isErased reports whether something that happened at a time has been erased
// since, with its device, its install or its customer. Any id can be empty.
func isErased(q storage.Querier, accountID int64, at storage.Time, device, install, customer storage.Text) (bool, error) {
	erased, err := privacy.ErasedAt(q, accountID, privacy.Names{retention.Device: device, retention.Install: install, retention.Customer: customer})
	return erased != 0 && at <= erased, err
}
