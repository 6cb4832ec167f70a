package installs

import (
	"cmp"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/links"
)

// Arrival is the tap that credits or routes an install, as the app is told of it.
type Arrival struct {
	// Tap has the link's path for the install's platform, unless it named a screen itself.
	clicks.Tap
	// Link is under its template and the tap's rule. It is nil if it is gone.
	Link *links.Link
}

// Arrival returns nil for an install that no tap credits or routes.
func (i *Install) Arrival(q storage.Querier) (*Arrival, error) {
	tap, err := i.tap(q)
	if tap == nil {
		return nil, err
	}
	link, err := storage.Optional(links.BySeq(q, tap.LinkSeq))
	if link == nil {
		return &Arrival{Tap: *tap}, err
	}
	filled, err := links.WithTemplate(q, *link)
	return ArrivalOf(*tap, filled, i.OS), err
}

// ArrivalOf takes a link that is filled from its template, and the os that the app reports.
func ArrivalOf(tap clicks.Tap, link links.Link, os storage.Text) *Arrival {
	if carried, isLong := links.CarriedBy(tap.ForwardedQuery); isLong {
		link, tap.ForwardedQuery = link.Carrying(carried), ""
	}
	ruled := link.Under(link.RuleNamed(tap.RoutingRule))
	var path storage.Text
	switch cmp.Or(PlatformOf(os), tap.DeviceType) {
	case clicks.IOS:
		path = ruled.IOSDeepLinkPath
	case clicks.Android:
		path = ruled.AndroidDeepLinkPath
	}
	tap.LinkParams.DeepLink = cmp.Or(tap.LinkParams.DeepLink, string(path))
	return &Arrival{tap, &ruled}
}

func (i *Install) tap(q storage.Querier) (*clicks.Tap, error) {
	if !i.Matched {
		routed, err := storage.Optional(clicks.ByID(q, i.AccountID, string(i.RoutingClickID)))
		if routed == nil || routed.LinkGone {
			return nil, err
		}
		return &routed.Tap, nil
	}
	// Retention takes a click before its install.
	tap := clicks.Tap{LinkSlug: string(i.MatchedSlug)}
	click, err := storage.Optional(clicks.ByID(q, i.AccountID, string(i.MatchedClickID)))
	if click != nil {
		tap = click.Tap
	}
	tap.LinkSeq = *cmp.Or(i.MatchedLinkSeq, new(int64))
	return &tap, err
}
