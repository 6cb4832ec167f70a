package demo

import (
	"context"
	"time"

	"tapline/node/frame/change"
	"tapline/storage"
	"tapline/storage/links"
)

// invitation is the campaign of a customer's referral link.
func invitation(customerID storage.Text) campaign {
	return campaign{app: &planner, advocate: customerID, installs: 2.2, crowd: keen}
}

func (w *Writer) addReferralLink(ctx context.Context, actor change.Actor, c *campaign) error {
	_, err := w.links.EnsureReferralLink(ctx, changeOf(actor, map[string]any{"customer_id": c.advocate}))
	return err
}

func (c *campaign) link(q storage.Querier, accountID int64) (links.Link, error) {
	if c.advocate != "" {
		return links.ByReferrer(q, accountID, c.advocate)
	}
	return links.BySlug(q, accountID, c.slug)
}

// addAdvocates makes customers of those who share a link, before anyone taps it.
func (s *story) addAdvocates(tx *storage.Tx) error {
	for i := range campaigns {
		c := &campaigns[i].value
		if c.advocate == "" {
			continue
		}
		who := s.someone(&organic, tx.Now())
		who.device, who.customerID = &devices[0].value, c.advocate
		if err := s.install(tx, who, s.bareLaunch(who, time.Second)); err != nil {
			return err
		}
	}
	return nil
}
