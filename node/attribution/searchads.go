package attribution

import (
	"encoding/json"
	"net/http"
	"time"

	"tapline/storage"
	"tapline/storage/installs"
)

// The states of a token's exchange with Apple. None of them changes Matched.
const (
	SearchAdsPending       storage.Text = "pending"
	SearchAdsResolved      storage.Text = "resolved"
	SearchAdsNoAttribution storage.Text = "no_attribution"
	SearchAdsInvalid       storage.Text = "invalid"
	SearchAdsExpired       storage.Text = "expired"
	SearchAdsFailed        storage.Text = "failed"
)

const tokenLifetime = 24 * time.Hour

// offerToken starts the exchange again, unless Apple has already answered it.
func offerToken(install *installs.Install, token storage.Text, at storage.Time) {
	if token != "" && install.ASAStatus != SearchAdsResolved && install.ASAStatus != SearchAdsNoAttribution {
		install.ASAToken, install.SearchAds = token, installs.SearchAds{ASAStatus: SearchAdsPending, ASATokenAt: at}
	}
}

// appleRecord is installs.SearchAdsRecord under Apple's names.
type appleRecord struct {
	OrgID           *int64       `json:"orgId"`
	CampaignID      *int64       `json:"campaignId"`
	AdGroupID       *int64       `json:"adGroupId"`
	KeywordID       *int64       `json:"keywordId"`
	AdID            *int64       `json:"adId"`
	ConversionType  storage.Text `json:"conversionType"`
	ClaimType       storage.Text `json:"claimType"`
	ClickDate       storage.Text `json:"clickDate"`
	ImpressionDate  storage.Text `json:"impressionDate"`
	CountryOrRegion storage.Text `json:"countryOrRegion"`
	SupplyPlacement storage.Text `json:"supplyPlacement"`
}

// SettleSearchAds applies Apple's answer to a pending install. The status is 0
// if no answer came. An answer that settles nothing leaves the install pending.
func SettleSearchAds(install *installs.Install, status int, body []byte, now storage.Time) {
	var answer struct {
		Attribution *bool `json:"attribution"`
		appleRecord
	}
	answered := status == http.StatusOK && json.Unmarshal(body, &answer) == nil && answer.Attribution != nil
	switch {
	case install.ASAToken == "":
		install.ASAStatus = SearchAdsFailed
	case answered && *answer.Attribution:
		install.ASAStatus, install.ASAAttribution = SearchAdsResolved, new(installs.SearchAdsRecord(answer.appleRecord))
	case answered:
		install.ASAStatus = SearchAdsNoAttribution
	case status == http.StatusBadRequest:
		install.ASAStatus = SearchAdsInvalid
	case now.Sub(install.ASATokenAt) > tokenLifetime:
		install.ASAStatus = SearchAdsExpired
	default:
		return
	}
	install.ASAToken, install.ASAResolvedAt = "", now
}
