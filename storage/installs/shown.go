package installs

import (
	"tapline/storage"
	"tapline/storage/clicks"
)

// Shown is what the API and webhooks both say of an install.
type Shown struct {
	InstallID       string          `json:"install_id"`
	Matched         bool            `json:"matched"`
	IsReinstall     bool            `json:"is_reinstall"`
	Type            string          `json:"type"`
	MatchSource     storage.Text    `json:"match_source"`
	ReferrerSource  storage.Text    `json:"referrer_source"`
	MatchConfidence storage.Text    `json:"match_confidence"`
	FraudFlags      []string        `json:"fraud_flags"`
	InstallState    storage.Text    `json:"install_state"`
	SearchAds       *SearchAdsState `json:"apple_search_ads"`
	AdCampaign      *AdCampaign     `json:"ad_campaign,omitempty" jsonschema:"What brought an install that came through no link"`
}

// SearchAdsState is how far the exchange with Apple has come.
type SearchAdsState struct {
	Status      storage.Text `json:"status"`
	Attribution *bool        `json:"attribution"`
	ResolvedAt  storage.Time `json:"resolved_at"`
	*SearchAdsRecord
}

// Show leaves out the source of a credit that was withheld.
func (i *Install) Show(q storage.Querier) (Shown, error) {
	shown := Shown{
		InstallID: i.ID, Matched: i.Matched, IsReinstall: i.IsReinstall, Type: "organic", InstallState: i.InstallState,
		ReferrerSource: i.ReferrerSource, MatchConfidence: i.MatchConfidence, FraudFlags: append([]string{}, i.FraudFlags...),
	}
	if i.Matched {
		shown.Type, shown.MatchSource = "non-organic", i.MatchSource
	}
	if i.ASAStatus != "" {
		shown.SearchAds = &SearchAdsState{Status: i.ASAStatus, ResolvedAt: i.ASAResolvedAt, SearchAdsRecord: i.ASAAttribution}
	}
	if i.AppleAnswered() {
		shown.SearchAds.Attribution = new(i.ASAStatus == SearchAdsResolved)
	}
	var err error
	if !i.Matched {
		shown.AdCampaign, err = CampaignBySeq(q, i.AdCampaignSeq)
	}
	return shown, err
}

// ClickParams are a click's `dec_*` or `adto_*` values.
type ClickParams struct {
	DeepLink storage.Text `json:"deep_link"`
	Label    storage.Text `json:"label"`
	Campaign storage.Text `json:"campaign"`
	Adgroup  storage.Text `json:"adgroup"`
	Creative storage.Text `json:"creative"`
	Tracker  storage.Text `json:"tracker"`
	Query    storage.JSON `json:"query,omitempty" openapi:"object" jsonschema:"The URL's own parameters, as strings. Only an app gets them."`
}

// ShowParams returns nil if a click has none. The query may be "".
func ShowParams(p clicks.LinkParams, query storage.JSON) *ClickParams {
	params := ClickParams{
		storage.Text(p.DeepLink), storage.Text(p.Label), storage.Text(p.Campaign),
		storage.Text(p.Adgroup), storage.Text(p.Creative), storage.Text(p.Tracker), query,
	}
	if params == (ClickParams{}) {
		return nil
	}
	return &params
}
