// Package referrals lists who invited whom, and who went on to pay. Ingest stores them.
package referrals

import (
	"net/url"
	"slices"

	"tapline/node/frame/feature"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/activity"
)

// Service reads this replica.
type Service struct{ db *storage.DB }

// New returns the feature.
func New(db *storage.DB) *Service { return &Service{db} }

// Parts implements feature.Feature.
func (s *Service) Parts() feature.Parts { return feature.Parts{API: s.routes(), Pages: pages()} }

var statuses = []activity.ReferralStatus{activity.ReferralConverted, activity.ReferralRejected}

// searchOf reads the filters that the route and the page share.
func searchOf(accountID int64, query url.Values) (activity.ReferralSearch, error) {
	var check fields.Check
	flag := func(name string) *bool {
		value, known := map[string]*bool{"": nil, "true": new(true), "1": new(true), "false": new(false), "0": new(false)}[query.Get(name)]
		if !known {
			check.Fail(name, "must be true or false")
		}
		return value
	}
	search := activity.ReferralSearch{
		AccountID: accountID, ReferrerID: query.Get("referrer_customer_id"), RefereeID: query.Get("referee_customer_id"),
		Slug: query.Get("link"), Status: activity.ReferralStatus(query.Get("status")), Paid: flag("paid"), Flagged: flag("flagged"),
	}
	if search.Status != "" && !slices.Contains(statuses, search.Status) {
		check.Fail("status", "must be converted or rejected")
	}
	return search, check.Err()
}
