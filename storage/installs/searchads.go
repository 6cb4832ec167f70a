package installs

import "tapline/storage"

// The states of a token's exchange with Apple. None of them changes Matched.
const (
	SearchAdsPending       storage.Text = "pending"
	SearchAdsResolved      storage.Text = "resolved"
	SearchAdsNoAttribution storage.Text = "no_attribution"
	SearchAdsInvalid       storage.Text = "invalid"
	SearchAdsExpired       storage.Text = "expired"
	SearchAdsFailed        storage.Text = "failed"
)

// SearchAds is the state of the exchange of ASAToken with Apple.
type SearchAds struct {
	ASAStatus      storage.Text     `db:"asa_status"`
	ASATokenAt     storage.Time     `db:"asa_token_at"`
	ASAAttempts    int64            `db:"asa_attempts"`
	ASAResolvedAt  storage.Time     `db:"asa_resolved_at"`
	ASAAttribution *SearchAdsRecord `db:"asa_attribution,json"`
}

// SearchAdsRecord is Apple's answer, under the API's names.
type SearchAdsRecord struct {
	OrgID           *int64       `json:"org_id"`
	CampaignID      *int64       `json:"campaign_id"`
	AdGroupID       *int64       `json:"ad_group_id"`
	KeywordID       *int64       `json:"keyword_id"`
	AdID            *int64       `json:"ad_id"`
	ConversionType  storage.Text `json:"conversion_type"`
	ClaimType       storage.Text `json:"claim_type"`
	ClickDate       storage.Text `json:"click_date"`
	ImpressionDate  storage.Text `json:"impression_date"`
	CountryOrRegion storage.Text `json:"country_or_region"`
	SupplyPlacement storage.Text `json:"supply_placement"`
}

// AppleAnswered reports whether Apple has said if an ad brought the install.
func (s *SearchAds) AppleAnswered() bool {
	return s.ASAStatus == SearchAdsResolved || s.ASAStatus == SearchAdsNoAttribution
}

// AwaitingApple returns up to limit installs whose Search Ads token is not settled, the oldest token first.
func AwaitingApple(q storage.Querier, limit int) ([]Install, error) {
	return storage.All[Install](q, `SELECT * FROM app_installs WHERE asa_status = 'pending' ORDER BY asa_token_at, seq LIMIT ?`, limit)
}
