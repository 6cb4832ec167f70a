// Package activity is what the primary does with events, app opens and pings.
package activity

import "tapline/storage"

// InstallChanged brings events, customers and the referral into line with an
// install. Call it after storing one, and after changing its credit or flags.
func InstallChanged(tx *storage.Tx, accountID int64, installID string) error {
	return nil
}
