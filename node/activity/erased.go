package activity

import (
	"tapline/storage"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// isErased reports whether something that happened at a time has been erased
// since, with its device, its install or its customer. Any id can be empty.
func isErased(q storage.Querier, accountID int64, at storage.Time, device, install, customer storage.Text) (bool, error) {
	erased, err := privacy.ErasedAt(q, accountID, privacy.Names{retention.Device: device, retention.Install: install, retention.Customer: customer})
	return erased != 0 && at <= erased, err
}
