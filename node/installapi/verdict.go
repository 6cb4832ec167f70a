package installapi

import (
	"cmp"
	"encoding/json"

	"tapline/node/attribution"
	"tapline/node/fields"
	"tapline/node/hosts"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

// Verdict says where an install came from.
type Verdict struct {
	InstallID       string       `json:"install_id"`
	Matched         bool         `json:"matched"`
	IsReinstall     bool         `json:"is_reinstall"`
	Type            string       `json:"type"`
	MatchSource     storage.Text `json:"match_source"`
	ReferrerSource  storage.Text `json:"referrer_source"`
	MatchConfidence storage.Text `json:"match_confidence"`
	FraudFlags      []string     `json:"fraud_flags"`
	InstallState    storage.Text `json:"install_state"`
	Routing         *Routing     `json:"routing"`
	SearchAds       *SearchAds   `json:"apple_search_ads"`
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
	Username    string       `json:"username"`
	Slug        string       `json:"slug"`
	DeepLink    storage.Text `json:"deep_link"`
	ClickParams *ClickParams `json:"click_params"`
	ClickedAt   storage.Time `json:"clicked_at"`
}

// ClickParams are a click's `dec_*` values.
type ClickParams struct {
	DeepLink storage.Text `json:"deep_link"`
	Label    storage.Text `json:"label"`
	Campaign storage.Text `json:"campaign"`
	Adgroup  storage.Text `json:"adgroup"`
	Creative storage.Text `json:"creative"`
	Tracker  storage.Text `json:"tracker"`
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

// SearchAds is how far the exchange with Apple has come.
type SearchAds struct {
	Status      storage.Text `json:"status"`
	Attribution *bool        `json:"attribution"`
	ResolvedAt  storage.Time `json:"resolved_at"`
	*installs.SearchAdsRecord
}

// Describe returns a stored install's verdict.
func Describe(q storage.Querier, h *hosts.Hosts, account accounts.Account, install installs.Install) (Verdict, error) {
	v := Verdict{
		InstallID: install.ID, IsReinstall: install.IsReinstall, Type: "organic", InstallState: install.InstallState,
		ReferrerSource: install.ReferrerSource, MatchConfidence: install.MatchConfidence,
		FraudFlags: append([]string{}, install.FraudFlags...), SearchAds: searchAds(install.SearchAds),
	}
	if install.Matched {
		credit, err := creditOf(q, h, account, install)
		v.Matched, v.Type, v.MatchSource = true, "non-organic", install.MatchSource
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
			Slug: link.Slug, Target: link.Target, URL: h.LinkURL(account, link.Slug), CreatedAt: link.CreatedAt, Metadata: link.Metadata,
			ReferrerCustomerID: cmp.Or(link.ReferrerCustomerID, storage.Text(tap.LinkParams.Referrer)),
		}
	}
	return credit, nil
}

func destination(account accounts.Account, tap clicks.Tap) Destination {
	p := tap.LinkParams
	d := Destination{Username: account.Username, Slug: tap.LinkSlug, DeepLink: storage.Text(p.DeepLink), ClickedAt: tap.ClickedAt}
	params := ClickParams{d.DeepLink, storage.Text(p.Label), storage.Text(p.Campaign), storage.Text(p.Adgroup), storage.Text(p.Creative), storage.Text(p.Tracker)}
	if params != (ClickParams{}) {
		d.ClickParams = &params
	}
	return d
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

func searchAds(stored installs.SearchAds) *SearchAds {
	ads := &SearchAds{Status: stored.ASAStatus, ResolvedAt: stored.ASAResolvedAt, SearchAdsRecord: stored.ASAAttribution}
	switch stored.ASAStatus {
	case "":
		return nil
	case attribution.SearchAdsResolved, attribution.SearchAdsNoAttribution:
		ads.Attribution = new(stored.ASAStatus == attribution.SearchAdsResolved)
	}
	return ads
}
