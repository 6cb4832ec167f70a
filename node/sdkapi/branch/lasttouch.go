package branch

import (
	"cmp"
	"context"
	"time"

	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/activity"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

const (
	defaultWindowDays = 30
	// An app asks right after a link has opened it, while that open is still in the outbox.
	openInFlight = time.Second
)

type window struct {
	Days int `json:"attribution_window" range:"1,3650"` // at the top on iOS, and in user_data on Android
}

type lastTouchAnswer struct {
	Data object `json:"last_attributed_touch_data"` // empty if there is no touch
	window
}

// lastTouch goes by the token alone, which only the device has.
func (s *Service) lastTouch(c *call) (any, error) {
	days := cmp.Or(fields.Lenient[window](c.Fields).Days, fields.Lenient[window](userData(c.Fields)).Days, defaultWindowDays)
	answer := lastTouchAnswer{object{}, window{days}}
	if c.untracked() || !isInstallID(c.DeviceToken) {
		return answer, nil
	}
	ctx, cancel := context.WithTimeout(c.Context(), openInFlight)
	defer cancel()
	_ = s.replica.Cluster.SettleOwner(ctx, c.Account.ID) // with no primary, this replica's answer will do

	install, err := s.storedInstall(c, c.DeviceToken)
	if install == nil {
		return answer, err
	}
	touch, err := lastArrival(s.replica.DB.Reader(c.Context()), install, c.Received)
	if touch != nil && c.Received.Sub(cmp.Or(touch.ClickedAt, install.CreatedAt)) <= time.Duration(days)*24*time.Hour {
		answer.Data = s.linkData(c, touch)
	}
	return answer, err
}

// lastArrival is the link that last opened an install, or else the one that earned it, or nil.
func lastArrival(q storage.Querier, install *installs.Install, now storage.Time) (*installs.Arrival, error) {
	open, err := activity.OpenBefore(q, install.AccountID, "", storage.Text(install.ID), now)
	switch {
	case err != nil, open == nil && !install.Matched:
		return nil, err
	case open == nil:
		return install.Arrival(q)
	}
	link, err := storage.Optional(links.BySeq(q, open.LinkSeq))
	if link == nil {
		return nil, err
	}
	filled, err := links.WithTemplate(q, *link)
	if err != nil {
		return nil, err
	}
	tap := clicks.Tap{LinkSlug: open.Slug}
	click, err := storage.Optional(clicks.ByID(q, install.AccountID, string(open.ClickID)))
	if click != nil {
		tap = click.Tap
	}
	tap.ClickedAt = open.CreatedAt // an old tap's URL can open the app again
	return installs.ArrivalOf(tap, filled, install.OS), err
}
