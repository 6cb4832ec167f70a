package referrals

import (
	"net/http"

	"tapline/node/frame/api"
	"tapline/node/frame/api/glossary"
	"tapline/node/frame/api/openapi"
	"tapline/node/frame/fields"
	"tapline/storage"
	"tapline/storage/activity"
)

var pageSize = fields.Limit{Usual: 50, Most: 200}

// Referral is a signup that another customer brought.
type Referral struct {
	ID          string                  `json:"id" jsonschema:"The referral's own id, as in its webhooks."`
	ReferrerID  string                  `json:"referrer_customer_id" jsonschema:"The customer who shared the link."`
	RefereeID   string                  `json:"referee_customer_id" jsonschema:"The customer who signed up through it."`
	InstallID   string                  `json:"install_id" jsonschema:"The install on which they signed up."`
	Slug        string                  `json:"slug" jsonschema:"The link that was shared."`
	Status      activity.ReferralStatus `json:"status" jsonschema:"It is rejected if the app blocks one of its fraud flags."`
	FraudFlags  []string                `json:"fraud_flags" jsonschema:"Its install's flags, and its own."`
	BlockedBy   []string                `json:"blocked_by" jsonschema:"The flags for which it was rejected."`
	CreatedAt   storage.Time            `json:"created_at" openapi:"required" jsonschema:"When the referee signed up."`
	FirstPaidAt storage.Time            `json:"first_paid_at" jsonschema:"When the referee first paid. Null if they have not."`
}

// Choices gives the closed sets.
func (Referral) Choices() map[string][]string {
	return map[string][]string{
		"status": glossary.Strings(statuses...), "fraud_flags": glossary.ChoicesOf("WebhookReferral", "fraud_flags"),
		"blocked_by": {activity.SameDevice, activity.SameNetwork},
	}
}

func (s *Service) routes() []api.Route {
	return []api.Route{{
		Method: http.MethodGet, Path: "referrals", Access: api.ServerKey, Summary: "List referrals, newest first",
		Query: append([]api.Parameter{
			{Name: "referrer_customer_id", Description: "Only those that this customer brought."},
			{Name: "referee_customer_id", Description: "Only the one that brought this customer."},
			{Name: "link", Description: "Only those of the link with this slug."},
			{Name: "status", Description: "Only those with this status.", Takes: openapi.Choice(statuses...)},
			{Name: "paid", Description: "Only those whose referee has paid, or has not.", Takes: openapi.Flag()},
			{Name: "flagged", Description: "Only those with a fraud flag, or with none.", Takes: openapi.Flag()},
		}, api.PageParameters(pageSize)...),
		Response: api.Page[Referral]{}, Handle: s.list,
	}}
}

func (s *Service) list(call *api.Call) (any, error) {
	search, err := searchOf(call.Account.ID, call.URL.Query())
	if err != nil {
		return nil, err
	}
	limit, after, err := call.Paging(pageSize)
	if err != nil {
		return nil, err
	}
	search.BeforeTime, search.BeforeID = after.Time, after.ID
	found, err := search.Find(s.db.Reader(call.Context()), limit+1, 0)
	var page api.Page[Referral]
	if len(found) > limit {
		found = found[:limit]
		page.NextCursor = api.Cursor{Time: found[limit-1].CreatedAt, ID: found[limit-1].ID}.Encode()
	}
	page.Data = api.ShowAll(found, func(r activity.ListedReferral) Referral {
		return Referral{
			r.ID, string(r.ReferrerID), string(r.RefereeID), r.InstallID, r.LinkSlug, r.Status,
			append([]string{}, r.FraudFlags...), append([]string{}, r.BlockedBy...), r.CreatedAt, r.PaidAt,
		}
	})
	return page, err
}
