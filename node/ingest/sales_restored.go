package ingest

import (
	"cmp"
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/installs"
)

// An app can sell before it has registered its install, and a phone's clock can be off.
const purchaseHeadStart = time.Hour

// withoutLaterCauses takes from a purchase an install or a link's open that came after it,
// by the store's date: it was restored there, and no campaign earned it.
func withoutLaterCauses(q storage.Querier, event activity.Event) (activity.Event, error) {
	if event.Terms.Received == 0 || event.Basis == activity.ByPurchase {
		return event, nil
	}
	latest := event.CreatedAt.Add(purchaseHeadStart)
	if event.OpenAt > latest {
		event.LinkOpen = activity.LinkOpen{}
	} else if event.OpenAt != 0 {
		event.OpenAge = new(max(0, int64(event.CreatedAt-event.OpenAt)))
	}
	if event.InstallID == "" {
		return event, nil
	}
	install, err := storage.Optional(installs.ByID(q, event.AccountID, string(event.InstallID)))
	if install == nil || install.CreatedAt <= latest {
		return event, err
	}
	if event.Basis == activity.ByInstall { // its device can have had an earlier one, and an erasure goes by that
		event.DeviceID = cmp.Or(event.DeviceID, install.DeviceID)
	}
	event.Credit = activity.Credit{}
	if event.DeviceID != "" {
		event.Basis = activity.ByDevice
	}
	return event, nil
}
