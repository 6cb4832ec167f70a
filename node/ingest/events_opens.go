package ingest

import (
	"tapline/node/decisions/branchsdk"
	"tapline/storage"
	"tapline/storage/activity"
)

// An open looks at this many events that other nodes delivered before it.
const mostOvertakers = 50

// afterOpen returns an event as one that followed an open.
func afterOpen(event activity.Event, open activity.Open) activity.Event {
	event.LinkOpen = activity.LinkOpen{
		OpenLinkSeq: &open.LinkSeq,
		OpenSlug:    storage.Text(open.Slug),
		OpenClickID: open.ClickID,
		OpenAt:      open.CreatedAt,
		OpenAge:     new(max(0, int64(happenedAt(event)-open.CreatedAt))),
	}
	return event
}

// namesNoOpens reports whether an event's SDK leaves it to the server to remember which link last opened the app.
func namesNoOpens(event activity.Event) bool { return branchsdk.IsOne(string(event.SDKName)) }

func afterLastOpen(q storage.Querier, event activity.Event) (activity.Event, error) {
	open, err := activity.OpenBefore(q, event.AccountID, event.DeviceID, event.InstallID, event.ReceivedAt())
	if open == nil {
		return event, err
	}
	return afterOpen(event, *open), nil
}

// creditOvertakers gives an open the events that followed it, and reached the primary first.
func creditOvertakers(tx *storage.Tx, open activity.Open) error {
	later, err := activity.EventsAfter(tx, open, mostOvertakers)
	if err != nil {
		return err
	}
	credit := func(q storage.Querier, event activity.Event) (activity.Event, error) {
		event, err := afterLastOpen(q, event)
		if err != nil {
			return event, err
		}
		return credited(q, event)
	}
	for _, event := range later {
		if !namesNoOpens(event) || event.OpenAt >= open.CreatedAt {
			continue
		}
		if _, err := recreditWith(tx, event.Seq, generations, credit); err != nil {
			return err
		}
	}
	return nil
}
