package ingest

import (
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/links"
	"tapline/storage/privacy"
	"tapline/storage/reports"
	"tapline/storage/webhooks"
)

// ApplyOpens is the one place where opens are stored.
func ApplyOpens(tx *storage.Tx, received []activity.Open) error {
	var kept []activity.Open
	for _, open := range received {
		if erased, err := isErased(tx, open.AccountID, open.CreatedAt, open.DeviceID, open.InstallID, ""); err != nil {
			return err
		} else if erased {
			continue
		}
		link, err := storage.Optional(links.BySeq(tx, open.LinkSeq))
		if err != nil {
			return err
		}
		if privacy.TooLateToName(tx, open.CreatedAt) {
			open.DeviceID, open.InstallID, open.ClickID, open.ClientOpenID, open.IPHash = "", "", "", "", nil
		}
		if link == nil { // its history has been deleted with it
			continue
		}
		if open, err = withItsClick(tx, open); err != nil {
			return err
		}
		kept = append(kept, open)
	}
	if err := reports.Adding(tx, reports.Opens, func() error { return activity.AddOpens(tx, kept) }); err != nil {
		return err
	}
	for _, open := range kept {
		if err := webhooks.QueueOpen(tx, open); err != nil {
			return err
		}
		if err := rejudgeNetwork(tx, open.AccountID, open.IPHash, open.CreatedAt); err != nil {
			return err
		}
	}
	return nil
}

func applyPing(tx *storage.Tx, ping activity.Ping) error {
	erased, err := isErased(tx, ping.AccountID, ping.Received, ping.DeviceID, "", "")
	if err != nil || erased || privacy.TooLateToName(tx, ping.Received) {
		return err
	}
	return activity.AddPing(tx, ping)
}
