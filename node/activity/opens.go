package activity

import (
	"tapline/storage"
	"tapline/storage/links"
	"tapline/storage/opens"
	"tapline/storage/privacy"
	"tapline/storage/rollups"
	"tapline/storage/webhooks"
)

// ApplyOpens is the one place where opens are stored.
func ApplyOpens(tx *storage.Tx, received []opens.Open) error {
	var kept []opens.Open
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
			open.DeviceID, open.InstallID, open.ClickID, open.IPHash = "", "", "", nil
		}
		if link != nil { // else its history has been deleted with it
			kept = append(kept, open)
		}
	}
	if err := rollups.Adding(tx, rollups.Opens, func() error { return opens.Add(tx, kept) }); err != nil {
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
