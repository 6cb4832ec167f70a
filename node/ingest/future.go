package ingest

import (
	"tapline/cluster/clock"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/privacy"
)

// distrustFuture mends a tap from a node that had a wrong clock and no peer to
// ask. It counts as of now, and names nobody: any erasure may have come after it.
func distrustFuture(tx *storage.Tx, tap *clicks.Tap) {
	if tap.ClickedAt.Sub(tx.Now()) <= clock.Tolerance {
		return
	}
	tap.ClickedAt = tx.Now()
	privacy.ScrubID(clicksTable, tap.LinkParams.Referrer, tap)
	privacy.Anonymize(clicksTable, tap)
}
