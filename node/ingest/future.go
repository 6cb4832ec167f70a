package ingest

import (
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/privacy"
)

// distrustFuture mends a tap from a node that had a wrong clock and no peer to
// ask. It counts as of now, and names nobody: any erasure may have come after it.
// It also takes the other parts of the tap's row, as pointers.
func distrustFuture(tx *storage.Tx, tap *clicks.Tap, rest ...any) {
	if !core.InFuture(tx, tap.ClickedAt) {
		return
	}
	tap.ClickedAt = tx.Now()
	referrer := tap.LinkParams.Referrer
	for _, part := range append(rest, tap) {
		privacy.ScrubID(clicksTable, referrer, part)
		privacy.Anonymize(clicksTable, part)
	}
}
