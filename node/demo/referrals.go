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
	return campaign{app: &shop, advocate: customerID, installs: 2.6, until: 1}
}

func (w *Writer) addReferralLink(ctx context.Context, actor change.Actor, c *campaign) error {
	_, err := w.links.EnsureReferralLink(ctx, changeOf(actor, map[string]string{"customer_id": string(c.advocate)}))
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
		who := passerby{campaign: c, place: places.pick(s.chance), device: &devices[0].value, customerID: c.advocate}
		s.tap(&who, tx.Now(), s.network(who.place)) // it is not stored, so the install is organic
		launch := s.bareLaunch(who, time.Second)
		if err := s.install(tx, who, launch); err != nil {
			return err
		}
	}
	return nil
}
