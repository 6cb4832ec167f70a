package sdkapi

import (
	"context"

	"tapline/node/decisions/branchlink"
	"tapline/node/decisions/routing"
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

// SharedLinks returns the link that counts an account's long links. Unless it may create
// that and does, one that is missing comes with no Seq.
type SharedLinks func(ctx context.Context, username, slug string, mayCreate bool) (*routing.Link, error)

// openedLink is liveLink that also reads Branch's long links, which may open the app before anyone has tapped one.
func (s *Service) openedLink(call *api.Call, o *opening, query routing.Query) (*routing.Link, error) {
	if !branchlink.IsLong(routing.TypedSlug(o.asked.Slug), query) {
		return s.liveLink(call, o.asked.Slug)
	}
	shared, err := s.countingLink(call, o, links.BranchLongSlug)
	if err != nil {
		return nil, err
	}
	return branchlink.Open(shared, query), nil
}

// firebaseLink also returns the query under Tapline's names. As with a tap, one that may not lead to its destination creates nothing.
func (s *Service) firebaseLink(call *api.Call, o *opening, query routing.Query) (*routing.Link, routing.Query, error) {
	tap := routing.Tap{Query: query}
	shared, err := s.sharedLinks(call.Context(), call.Account.Username, routing.LongLinkSlug, false)
	if err != nil {
		return nil, nil, refusal.IfMissing(err, "Link not found")
	}
	if allowed, _ := shared.Long(tap); allowed != nil {
		if shared, err = s.countingLink(call, o, routing.LongLinkSlug); err != nil {
			return nil, nil, err
		}
	}
	long, translated := shared.Long(tap)
	if long == nil {
		return nil, nil, refusal.NotFound("This long link's destination is not on one of allowed_redirect_hosts")
	}
	long.Target = storage.Text(query.Get("link"))
	return long, translated, nil
}

// countingLink returns the live link that long links are counted under. While there is none, the open is not recorded.
func (s *Service) countingLink(call *api.Call, o *opening, slug string) (*routing.Link, error) {
	shared, err := s.sharedLinks(call.Context(), call.Account.Username, slug, o.records())
	if err != nil {
		return nil, refusal.IfMissing(err, "Link not found")
	}
	if shared.Seq == 0 {
		o.Record = new(false)
		return shared, nil
	}
	return s.liveLink(call, o.asked.Slug)
}
