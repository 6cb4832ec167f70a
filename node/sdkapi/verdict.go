package sdkapi

import (
	"cmp"
	"encoding/json"

	"tapline/node/decisions/attribution"
	"tapline/node/frame/fields"
	"tapline/node/frame/hosts"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

// Verdict says where an install came from.
type Verdict struct {
	installs.Shown
	Routing *Routing `json:"routing"`
	*Credit
	Replayed bool `json:"replayed,omitempty"`
}

// Credit is the keys that only a matched verdict has.
type Credit struct {
	Destination
	CustomParams storage.JSON  `json:"custom_params" openapi:"object"`
	Link         *CreditedLink `json:"link,omitempty"` // a permanent one
}

// Routing is what the app should open.
type Routing struct {
	Destination
	Confidence storage.Text `json:"confidence"`
}

// Destination is a click, as the app sees it.
type Destination struct {
	Username    string                `json:"username"`
	Slug        string                `json:"slug"`
	DeepLink    storage.Text          `json:"deep_link"`
	ClickParams *installs.ClickParams `json:"click_params"`
	ClickedAt   storage.Time          `json:"clicked_at"`
}

// CreditedLink is the link that earned an install.
type CreditedLink struct {
	Slug               string       `json:"slug"`
	Target             storage.Text `json:"target"`
	URL                string       `json:"url"`
	CreatedAt          storage.Time `json:"created_at"`
	Metadata           storage.JSON `json:"metadata" openapi:"object"`
	ReferrerCustomerID storage.Text `json:"referrer_customer_id"`
}

// describeInstall returns a stored install's verdict.
func describeInstall(
	q storage.Querier, h *hosts.Hosts, account accounts.Account, install installs.Install,
) (Verdict, error) {
	shown, err := install.Show(q)
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{Shown: shown}
	if install.Matched {
		credit, err := creditOf(q, h, account, install)
		v.Credit, v.Routing = &credit, &Routing{credit.Destination, install.MatchConfidence}
		return v, err
	}
	routed, err := storage.Optional(clicks.ByID(q, account.ID, string(install.RoutingClickID)))
	if routed != nil && !routed.LinkGone {
		v.Routing = &Routing{destination(account, routed.Tap), attribution.Medium}
	}
	return v, err
}

func creditOf(q storage.Querier, h *hosts.Hosts, account accounts.Account, install installs.Install) (Credit, error) {
	// Retention takes a click before its install.
	tap := clicks.Tap{LinkSlug: string(install.MatchedSlug)}
	if click, err := storage.Optional(clicks.ByID(q, account.ID, string(install.MatchedClickID))); err != nil {
		return Credit{}, err
	} else if click != nil {
		tap = click.Tap
	}
	credit := Credit{Destination: destination(account, tap)}
	link, err := storage.Optional(links.BySeq(q, *cmp.Or(install.MatchedLinkSeq, new(int64))))
	if link == nil {
		return credit, err
	}
	credit.CustomParams = withQuery(link.Metadata, tap.ForwardedQuery)
	if link.Kind == links.Permanent {
		credit.Link = &CreditedLink{
			Slug: link.Slug, Target: link.Target, URL: h.LinkURL(account, link.Slug),
			CreatedAt: link.CreatedAt, Metadata: link.Metadata,
			ReferrerCustomerID: cmp.Or(link.ReferrerCustomerID, storage.Text(tap.LinkParams.Referrer)),
		}
	}
	return credit, nil
}

func destination(account accounts.Account, tap clicks.Tap) Destination {
	return Destination{
		Username:    account.Username,
		Slug:        tap.LinkSlug,
		DeepLink:    storage.Text(tap.LinkParams.DeepLink),
		ClickParams: installs.ShowParams(tap.LinkParams),
		ClickedAt:   tap.ClickedAt,
	}
}

func withQuery(metadata, query storage.JSON) storage.JSON {
	params, err := fields.Parse([]byte(metadata))
	if query == "" || err != nil {
		return metadata
	}
	params["query"] = json.RawMessage(query)
	merged, _ := json.Marshal(params) // every value is JSON already
	return storage.JSON(merged)
}
