package attribution

import (
	"encoding/json"
	"net/http"
	"time"

	"tapline/storage"
	"tapline/storage/installs"
)

const tokenLifetime = 24 * time.Hour

// offerToken starts the exchange again, unless Apple has already answered it.
func offerToken(install *installs.Install, token storage.Text, at storage.Time) {
	if token != "" && !install.AppleAnswered() {
		install.ASAToken, install.SearchAds = token, installs.SearchAds{
			ASAStatus:  installs.SearchAdsPending,
			ASATokenAt: at,
		}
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
		install.ASAStatus = installs.SearchAdsFailed
	case answered && *answer.Attribution:
		install.ASAStatus, install.ASAAttribution = installs.SearchAdsResolved, new(installs.SearchAdsRecord(answer.appleRecord))
	case answered:
		install.ASAStatus = installs.SearchAdsNoAttribution
	case status == http.StatusBadRequest:
		install.ASAStatus = installs.SearchAdsInvalid
	case now.Sub(install.ASATokenAt) > tokenLifetime:
		install.ASAStatus = installs.SearchAdsExpired
	default:
		return
	}
	install.ASAToken, install.ASAResolvedAt = "", now
}
