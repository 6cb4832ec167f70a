package ingest

import (
	"time"

	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/reports"
)

// DecTog's and AdTo's SDKs report a link that opened the app as a click and an open side by side, and never
// read the click's id. Only the click has the URL's campaign, so the open, and the events that name the link,
// find it by device, link and time.

const (
	sideBySide = 5 * time.Second // the SDKs report one URL at most every 10 s
	// So many of a device's clicks, or of its opens, are looked at.
	mostToPair = 20
)

func isBeside(click *clicks.Click, linkSeq int64, at storage.Time) bool {
	return click.Origin == clicks.FromSDK && click.LinkSeq == linkSeq &&
		min(at.Sub(click.ClickedAt).Abs(), at.Sub(click.ClientClickTime).Abs()) <= sideBySide
}

// withItsClick fills in the click of an open that names none. The open's time is by either clock.
func withItsClick(q storage.Querier, open activity.Open) (activity.Open, error) {
	if open.ClickID != "" || open.DeviceID == "" {
		return open, nil
	}
	recent, err := clicks.RecentOfDevice(q, open.AccountID, open.DeviceID, mostToPair)
	for i := range recent {
		if isBeside(&recent[i].Click, open.LinkSeq, open.CreatedAt) {
			open.ClickID = storage.Text(recent[i].ID)
			break
		}
	}
	return open, err
}

// pairOvertakers gives a new click the opens and events that reached the primary before it.
func pairOvertakers(tx *storage.Tx, click *clicks.Click) error {
	if click.DeviceID == "" {
		return nil
	}
	since := activity.Open{AccountID: click.AccountID, DeviceID: click.DeviceID, CreatedAt: click.ClickedAt.Add(-sideBySide)}
	opens, err := activity.OpensAfter(tx, since, mostToPair)
	if err != nil {
		return err
	}
	for _, open := range opens {
		if open.ClickID != "" || !isBeside(click, open.LinkSeq, open.CreatedAt) {
			continue
		}
		err := reports.Changing(tx, reports.Opens, open.Seq, func() error { return activity.NameClick(tx, open.Seq, click.ID) })
		if err != nil {
			return err
		}
	}
	events, err := activity.EventsAfter(tx, since, mostOvertakers)
	if err != nil {
		return err
	}
	credit := func(q storage.Querier, event activity.Event) (activity.Event, error) {
		event.OpenClickID = storage.Text(click.ID)
		return credited(q, event)
	}
	for _, event := range events {
		if event.OpenClickID != "" || event.OpenLinkSeq == nil || !isBeside(click, *event.OpenLinkSeq, event.OpenAt) {
			continue
		}
		if _, err := recreditWith(tx, event.Seq, generations, credit); err != nil {
			return err
		}
	}
	return nil
}
