package demo

import (
	"context"
	"time"

	"tapline/storage"
	"tapline/storage/alerts"
)

// The real checks run each hour, but only those around the story's two incidents would find anything.
const betweenLooks = 9 * time.Hour

// watchlist turns some kinds of alert off.
type watchlist struct {
	AccountID int64
	KindsOff  []alerts.Kind
}

// saveWatchlist gives the mail to nobody, since the account's address is made up.
func saveWatchlist(tx *storage.Tx, w watchlist) (struct{}, error) {
	return struct{}{}, alerts.SaveSettings(tx, w.AccountID, alerts.Settings{KindsOff: w.KindsOff, PersonIDs: &[]int64{}})
}

// look is what a check found at a past time.
type look struct {
	AccountID int64
	At        storage.Time
	Raising   []raised
	Endings   map[string]storage.Text // by the alert's id
}

// raised carries the subject, which an encoded alert leaves out.
type raised struct {
	Alert   alerts.Alert
	Subject string
}

// replayAlerts has the real checks judge the history, so that an alert says only what is true of it.
func (w *Writer) replayAlerts(ctx context.Context, accountID int64, dates calendar) error {
	for _, incident := range [][2]storage.Time{
		{dates.ago(viralVideo.until), dates.ago(viralVideo.until).Add(2 * day)},
		{dates.ago(brokenRelease.from).Add(day), dates.End},
	} {
		for at := incident[0]; at <= min(incident[1], dates.End); at = at.Add(betweenLooks) {
			if err := w.lookAt(ctx, accountID, at); err != nil {
				return err
			}
		}
	}
	// No phone asks for the association files of apps that do not exist.
	_, err := w.watch(ctx, watchlist{accountID, []alerts.Kind{alerts.Files}})
	return err
}

func (w *Writer) lookAt(ctx context.Context, accountID int64, at storage.Time) error {
	raising, endings, err := w.others.JudgeFigures(ctx, accountID, at)
	if err != nil || len(raising)+len(endings) == 0 {
		return err
	}
	found := look{AccountID: accountID, At: at, Endings: endings}
	for _, a := range raising {
		found.Raising = append(found.Raising, raised{a, a.Subject})
	}
	_, err = w.record(ctx, found)
	return err
}

func recordLook(tx *storage.Tx, found look) (struct{}, error) {
	return struct{}{}, tx.AsOf(found.At, func() error {
		open, err := alerts.Open(tx, found.AccountID)
		for _, a := range open {
			if ending := found.Endings[a.ID]; ending != "" && err == nil {
				_, err = alerts.Resolve(tx, a, ending)
			}
		}
		for _, r := range found.Raising {
			if r.Alert.AccountID, r.Alert.Subject = found.AccountID, r.Subject; err == nil {
				_, err = alerts.Add(tx, r.Alert)
			}
		}
		return err
	})
}
