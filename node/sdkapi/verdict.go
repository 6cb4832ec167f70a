package sdkapi

import (
	"cmp"
	"encoding/json"

	"tapline/node/decisions/attribution"
	"tapline/node/decisions/routing"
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
	arrival, err := install.Arrival(q)
	switch {
	case err != nil || arrival == nil:
	case install.Matched:
		v.Credit = creditOf(h, account, arrival)
		v.Routing = &Routing{v.Destination, install.MatchConfidence}
	default:
		v.Routing = &Routing{destination(account, arrival.Tap), attribution.Medium}
	}
	return v, err
}

func creditOf(h *hosts.Hosts, account accounts.Account, arrival *installs.Arrival) *Credit {
	credit, link := &Credit{Destination: destination(account, arrival.Tap)}, arrival.Link
	if link == nil {
		return credit
	}
	credit.CustomParams = customParams(arrival)
	if link.Kind == links.Permanent {
		credit.Link = &CreditedLink{
			Slug: link.Slug, Target: link.Target, URL: h.LinkURL(account, link.Slug),
			CreatedAt: link.CreatedAt, Metadata: link.Metadata,
			ReferrerCustomerID: cmp.Or(link.ReferrerCustomerID, storage.Text(arrival.LinkParams.Referrer)),
		}
	}
	return credit
}

func destination(account accounts.Account, tap clicks.Tap) Destination {
	return Destination{
		Username:    account.Username,
		Slug:        tap.LinkSlug,
		DeepLink:    storage.Text(tap.LinkParams.DeepLink),
		ClickParams: installs.ShowParams(tap.LinkParams, routing.SharedQuery(tap.ForwardedQuery)),
		ClickedAt:   tap.ClickedAt,
	}
}

// customParams is the link's metadata, with the tap's query if the link forwards it.
func customParams(arrival *installs.Arrival) storage.JSON {
	metadata, query := arrival.Link.Metadata, arrival.ForwardedQuery
	params, err := fields.Parse([]byte(metadata))
	if query == "" || !arrival.Link.ForwardsQuery() || err != nil {
		return metadata
	}
	params["query"] = json.RawMessage(query)
	merged, _ := json.Marshal(params) // every value is JSON already
	return storage.JSON(merged)
}
