package sdkapi

import (
	"context"

	"tapline/node/decisions/branchlink"
	"tapline/node/decisions/routing"
	"tapline/node/frame/api"
	"tapline/node/frame/refusal"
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
	shared, err := s.sharedLinks(call.Context(), call.Account.Username, links.BranchLongSlug, o.Record == nil || *o.Record)
	if err != nil {
		return nil, refusal.IfMissing(err, "Link not found")
	}
	if shared.Seq == 0 { // there is no link to count it under
		o.Record = new(false)
	} else if shared, err = s.liveLink(call, o.asked.Slug); err != nil {
		return nil, err
	}
	return branchlink.Open(shared, query), nil
}
