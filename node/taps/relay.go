package taps

import (
	"context"

	"tapline/node/decisions/routing"
	"tapline/storage"
	"tapline/storage/links"
)

// ForTap returns a link that is ready to route this tap. Whether the app's other
// links show a page is read afresh, since a new link outdates no cache.
func (s *Surface) ForTap(ctx context.Context, link *routing.Link, tap *routing.Tap) *routing.Link {
	if !link.DependsOnOtherLinks(tap) {
		return link
	}
	copies, err := links.AnyShowsPage(s.replica.DB.Reader(storage.Taps.For(ctx, 0)), link.AccountID, link.App.ID)
	if err != nil || !copies { // the tap is answered in any case
		return link
	}
	return link.WithPasteboard()
}
