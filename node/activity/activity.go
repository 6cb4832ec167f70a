// Package activity is what the primary does with events, app opens and pings.
//
// Records arrive in any order, so nothing here depends on what came first.
// Receipt times settle every tie, and what an event is credited to is worked
// out again whenever its install or its purchase arrives or changes.
package activity

import (
	"tapline/node/records"
	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/devicedays"
	"tapline/storage/opens"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// The records that a node appends.
const (
	Batches = records.Kind[Batch](records.Events)
	Opens   = records.Kind[opens.Open](records.AppOpen)
	Pings   = records.Kind[devicedays.Ping](records.DevicePing)
)

// Register lets the primary apply the records, and finish what follows from them.
func Register(registry records.Registry, queued backlog.Registry) {
	installsEvents.Handle(queued, resumeInstall)
	purchasesChildren.Handle(queued, resumePurchase)
	rejudgings.Handle(queued, resumeRejudging)
	clicksWebEvents.Handle(queued, creditWebEvents)
	Batches.Handle(registry, each(receiveBatch))
	Opens.Handle(registry, receiveOpens)
	Pings.Handle(registry, each(receivePing))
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

func applyPing(tx *storage.Tx, ping devicedays.Ping) error {
	if erased, err := isErased(tx, ping.AccountID, ping.Received, ping.DeviceID, "", ""); err != nil || erased || privacy.TooLateToName(tx, ping.Received) {
		return err
	}
	return devicedays.Add(tx, ping)
}

// isErased reports whether something that happened at a time has been erased
// since, with its device, its install or its customer. Any id can be empty.
func isErased(q storage.Querier, accountID int64, at storage.Time, device, install, customer storage.Text) (bool, error) {
	erased, err := privacy.ErasedAt(q, accountID, privacy.Names{retention.Device: device, retention.Install: install, retention.Customer: customer})
	return erased != 0 && at <= erased, err
}
