package ingest

import (
	"cmp"
	"errors"

	"tapline/storage"
	"tapline/storage/activity"
)

// applySessions takes in a batch's screen views and identifies, with one write
// for each session.
func applySessions(tx *storage.Tx, all []activity.Event) error {
	bySession := map[storage.Text][]activity.Event{}
	var order []storage.Text
	for _, event := range all {
		if bySession[event.SessionID] == nil {
			order = append(order, event.SessionID)
		}
		bySession[event.SessionID] = append(bySession[event.SessionID], event)
	}
	for _, id := range order {
		if err := applySession(tx, all[0].AccountID, id, bySession[id]); err != nil {
			return err
		}
	}
	return nil
}

// applySession is the one place where sessions are stored.
func applySession(tx *storage.Tx, accountID int64, id storage.Text, news []activity.Event) error {
	stored, err := activity.SessionByID(tx, accountID, id)
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	session := stored
	session.AccountID, session.ID = accountID, id
	for _, event := range news {
		if event.Type == activity.ScreenView {
			addView(&session, event)
		}
	}
	if session.ScreenCount == 0 {
		return nil
	}
	identified, err := activity.LastIdentified(tx, accountID, id)
	if err != nil {
		return err
	}
	session.CustomerID = cmp.Or(identified, session.CustomerID)
	if err := activity.SaveSession(tx, stored, session); err != nil {
		return err
	}
	if stored.CustomerID != session.CustomerID {
		err = rejudgeReferrer(tx, accountID, stored.CustomerID, session.StartedAt)
	}
	if err != nil || stored.CustomerID == session.CustomerID && stored.StartedAt == session.StartedAt {
		return err
	}
	return rejudgeReferrer(tx, accountID, session.CustomerID, session.StartedAt)
}

// addView counts a view. The session keeps what its earliest views knew.
func addView(session *activity.Session, view activity.Event) {
	at := happenedAt(view)
	earliest := at < session.StartedAt
	if !session.Count(view.ClientEventID, activity.Screen{Name: view.Name, At: at}) {
		earliest = false
	}
	learn := func(known *storage.Text, sent storage.Text) {
		if sent != "" && (*known == "" || earliest) {
			*known = sent
		}
	}
	learn(&session.DeviceID, view.DeviceID)
	learn(&session.InstallID, view.InstallID)
	learn(&session.CustomerID, view.CustomerID)
	if view.OpenAt != 0 && (session.OpenAt == 0 || view.OpenAt < session.OpenAt) {
		session.OpenLinkSeq, session.OpenSlug, session.OpenAt = view.OpenLinkSeq, view.OpenSlug, view.OpenAt
	}
}
