package ingest

import (
	"tapline/node/frame/core"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// A record or an erasure that is dated in the future was stamped by a wrong
// clock, so nothing says which of them came first. The record counts as of now.
// If it names the erased person it is dropped, but a purchase stays without the names.

// longAgo is before every erasure.
const longAgo storage.Time = 1

// redate brings a time of receipt back from the future, and reports whether the
// recordSale may be of someone who was erased since.
func redate(tx *storage.Tx, received *storage.Time, accountID int64, names privacy.Names) (doubtful bool, err error) {
	if !core.InFuture(tx, *received) {
		return false, nil
	}
	*received = tx.Now()
	erased, err := privacy.ErasedAt(tx, accountID, names)
	return erased != 0, err
}

func receivePing(tx *storage.Tx, ping activity.Ping) error {
	names := privacy.Names{retention.Device: ping.DeviceID}
	if doubtful, err := redate(tx, &ping.Received, ping.AccountID, names); doubtful || err != nil {
		return err
	}
	return applyPing(tx, ping)
}

func receiveOpens(tx *storage.Tx, received []activity.Open) error {
	var kept []activity.Open
	for _, open := range received {
		names := privacy.Names{retention.Device: open.DeviceID, retention.Install: open.InstallID}
		doubtful, err := redate(tx, &open.CreatedAt, open.AccountID, names)
		if err != nil {
			return err
		} else if !doubtful {
			kept = append(kept, open)
		}
	}
	return ApplyOpens(tx, kept)
}

func receiveBatch(tx *storage.Tx, batch Batch) error {
	nameless, err := batch.splitDoubtful(tx, "")
	if err == nil && len(nameless.Items) > 0 {
		err = ApplyBatch(tx, nameless)
	}
	if err != nil {
		return err
	}
	return ApplyBatch(tx, batch)
}

func receiveWebBatch(tx *storage.Tx, web WebBatch) error {
	nameless, err := web.Batch.splitDoubtful(tx, web.ClickID)
	if err == nil && len(nameless.Items) > 0 {
		err = applyWebBatch(tx, WebBatch{Batch: nameless})
	}
	if err != nil {
		return err
	}
	return applyWebBatch(tx, web)
}

// splitDoubtful redates a batch and takes out the events that a wrong clock
// leaves in doubt. It returns the purchases among them.
func (b *Batch) splitDoubtful(tx *storage.Tx, clickID storage.Text) (nameless Batch, err error) {
	misdated := core.InFuture(tx, b.Received)
	if misdated {
		if err := b.scrub(tx, longAgo); err != nil {
			return nameless, err
		}
		b.Received = tx.Now()
	}
	nameless = Batch{
		AccountID: b.AccountID, Received: b.Received, SDKName: b.SDKName, SDKVersion: b.SDKVersion, ReportedBy: b.ReportedBy,
	}
	kept := b.Items[:0]
	for _, item := range b.Items {
		isPurchase := item.Report.Type == activity.Conversion
		var erased storage.Time
		if misdated || isPurchase {
			if erased, err = privacy.ErasedAt(tx, b.AccountID, privacy.Names{
				retention.Device: b.DeviceID, retention.Install: b.InstallID,
				retention.Customer: item.Report.CustomerID, retention.Click: clickID,
			}); err != nil {
				return nameless, err
			}
		}
		if erased == 0 || !misdated && !core.InFuture(tx, erased) {
			kept = append(kept, item)
		} else if isPurchase {
			privacy.Anonymize(eventsTable, &item.Report)
			nameless.Items = append(nameless.Items, Item{Report: item.Report})
		}
	}
	b.Items = kept
	return nameless, nil
}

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
	}
	anonymize(tap, rest...)
}
