package imports

import (
	"tapline/node/frame/fields"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

type install struct {
	ID                 string       `json:"id"`
	CreatedAt          storage.Time `json:"created_at"`
	OS                 storage.Text `json:"os"`
	OSVersion          storage.Text `json:"os_version"`
	AppVersion         storage.Text `json:"app_version"`
	AppBuildNumber     storage.Text `json:"app_build_number"`
	PackageName        storage.Text `json:"package_name"`
	Lang               storage.Text `json:"lang"`
	Timezone           storage.Text `json:"timezone"`
	DeviceID           storage.Text `json:"device_id"`
	DeviceModel        storage.Text `json:"device_model"`
	DeviceManufacturer storage.Text `json:"device_manufacturer"`
	IsReinstall        bool         `json:"is_reinstall"`
	Matched            bool         `json:"matched"`
	MatchedSlug        storage.Text `json:"matched_slug"`
	MatchedClickID     storage.Text `json:"matched_click_id"`
	MatchSource        storage.Text `json:"match_source"`
	MatchConfidence    storage.Text `json:"match_confidence"`
	InstallState       storage.Text `json:"install_state"`
	FraudFlags         []string     `json:"fraud_flags"`
	BlockedBy          []string     `json:"blocked_by"`
	ASAStatus          storage.Text `json:"asa_status"`
	ClaimedAt          storage.Time `json:"claimed_at"`
	ClaimSource        storage.Text `json:"claim_source"`
	SDKName            storage.Text `json:"sdk_name"`
	SDKVersion         storage.Text `json:"sdk_version"`
	Metadata           storage.JSON `json:"metadata"`

	// Only another Tapline gives these.
	Country storage.Text `json:"country"`
	installs.AdCampaign
}

func (i install) position() links.ImportPosition {
	return links.ImportPosition{Time: i.CreatedAt, ID: i.ID}
}
func (i install) slugs() []string { return []string{string(i.MatchedSlug)} }
func (i install) people() privacy.Names {
	return privacy.Names{retention.Device: i.DeviceID, retention.Install: storage.Text(i.ID)}
}

// store keeps the install's id, which its app holds and sends with every event.
func (i install) store(b *batch) (bool, error) {
	owner, err := storage.Optional(links.InstallOwner(b.tx, i.ID))
	if err != nil || owner != nil && *owner == b.accountID {
		return false, err
	} else if owner != nil {
		return false, refusal.Conflict("Another account of this Tapline already holds the source's installs")
	}
	linkSeq, err := b.linkSeq(i.MatchedSlug)
	if err != nil {
		return false, err
	}
	if i.MatchedClickID != "" { // one click credits one install
		if holder, err := installs.Holding(b.tx, b.accountID, string(i.MatchedClickID)); err != nil {
			return false, err
		} else if holder != nil {
			i.MatchedClickID = ""
		}
	}
	if i.ASAStatus == installs.SearchAdsPending { // its token is not exported
		i.ASAStatus = ""
	}
	var campaignSeq *int64
	if !i.Matched { // otherwise the campaign is its link's
		if campaignSeq, err = installs.InternCampaign(b.tx, b.accountID, i.AdCampaign); err != nil {
			return false, err
		}
	}
	err = installs.AddWithID(b.tx, installs.Install{
		ID: i.ID, AccountID: b.accountID, CreatedAt: i.CreatedAt,
		IsReinstall: i.IsReinstall, ClaimedAt: i.ClaimedAt, ClaimSource: i.ClaimSource,
		Country: i.Country, AdCampaignSeq: campaignSeq, Lang: i.Lang, SDKName: i.SDKName, SDKVersion: i.SDKVersion,
		SearchAds: installs.SearchAds{ASAStatus: i.ASAStatus},
		Launch: installs.Launch{
			InstallState: i.InstallState, Metadata: i.Metadata,
			AppVersion: i.AppVersion, AppBuildNumber: i.AppBuildNumber,
			PackageName: i.PackageName, OS: i.OS, OSVersion: i.OSVersion, Timezone: i.Timezone,
			DeviceID: fields.Identifier(i.DeviceID), DeviceModel: i.DeviceModel, DeviceManufacturer: i.DeviceManufacturer,
		},
		Verdict: installs.Verdict{
			Matched: i.Matched && linkSeq != nil, MatchedClickID: i.MatchedClickID,
			MatchedLinkSeq: linkSeq, MatchedSlug: i.MatchedSlug,
			MatchSource: i.MatchSource, MatchConfidence: i.MatchConfidence,
			FraudFlags: i.FraudFlags, BlockedBy: i.BlockedBy,
		},
	})
	return true, err
}
