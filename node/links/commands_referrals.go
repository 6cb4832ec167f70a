package links

import (
	"cmp"
	"net/http"

	"tapline/node/frame/change"
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/links"
)

// Referrer asks for a customer's referral link.
type Referrer struct {
	CustomerID string       `json:"customer_id" openapi:"required"`
	Campaign   storage.Text `json:"campaign"`
}

func ensureReferralLink(tx *storage.Tx, asked change.Change) (Ensured, error) {
	var check fields.Check
	referrer := fields.Strict[Referrer](&check, asked.Fields)
	// An identify cuts the id in the same way, and the two must meet.
	customerID := storage.Text(storage.Cut(referrer.CustomerID, 200))
	link := links.Link{AccountID: asked.Actor.AccountID, Kind: links.Permanent, ReferrerCustomerID: customerID}
	if link.ReferrerCustomerID == "" {
		check.Fail("customer_id", "is required")
	}
	if check.Line("campaign", &referrer.Campaign, 255); check.Err() != nil {
		return Ensured{}, check.Err()
	}
	switch existing, err := storage.Optional(links.ByReferrer(tx, link.AccountID, link.ReferrerCustomerID)); {
	case err != nil:
		return Ensured{}, err
	case existing != nil && existing.DeletedAt != 0:
		deleted := refusal.New(http.StatusGone, "link_deleted", "This customer's referral link was deleted").About("customer_id")
		return Ensured{}, heldBy(*existing, deleted)
	case existing != nil:
		return Ensured{Link: *existing}, nil
	}
	slug, err := freeSlug(tx, link.AccountID, prefixedSlug(referralPrefix))
	if err != nil {
		return Ensured{}, err
	}
	if err := assignApp(tx, &link, ""); err != nil {
		return Ensured{}, err
	}
	link.Slug, link.Campaign = slug, cmp.Or(referrer.Campaign, "referral")
	link, err = addLink(tx, asked.Actor, link)
	return Ensured{link, true}, err
}
