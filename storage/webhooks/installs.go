package webhooks

import (
	"cmp"
	"encoding/hex"

	"tapline/storage"
	"tapline/storage/apps"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

type installData struct {
	account
	InstallID       string       `json:"install_id"`
	ProcessedAt     storage.Time `json:"processed_at"`
	Matched         bool         `json:"matched"`
	IsReinstall     bool         `json:"is_reinstall"`
	Type            string       `json:"type"`
	MatchSource     storage.Text `json:"match_source"`
	ReferrerSource  storage.Text `json:"referrer_source"`
	MatchConfidence storage.Text `json:"match_confidence"`
	InstallState    storage.Text `json:"install_state"`
	FraudFlags      []string     `json:"fraud_flags"`
	BlockedBy       []string     `json:"blocked_by"`
	Slug            storage.Text `json:"slug"`
	ClickedAt       storage.Time `json:"clicked_at"`
	Link            *earningLink `json:"link"`
	ClickParams     *clickParams `json:"click_params"`
	DeepLink        storage.Text `json:"deep_link"`
	Device          device       `json:"device"`
	IPHash          storage.Text `json:"ip_hash"`
	SearchAds       *searchAds   `json:"apple_search_ads"`
}

type earningLink struct {
	linkName
	Target    storage.Text `json:"target"`
	CreatedAt storage.Time `json:"created_at"`
}

type clickParams struct {
	DeepLink storage.Text `json:"deep_link"`
	Label    storage.Text `json:"label"`
	Campaign storage.Text `json:"campaign"`
	Adgroup  storage.Text `json:"adgroup"`
	Creative storage.Text `json:"creative"`
	Tracker  storage.Text `json:"tracker"`
}

type device struct {
	ID               storage.Text `json:"device_id"`
	Model            storage.Text `json:"device_model"`
	Manufacturer     storage.Text `json:"device_manufacturer"`
	OS               storage.Text `json:"os"`
	OSVersion        storage.Text `json:"os_version"`
	ConnectivityType storage.Text `json:"connectivity_type"`
	CarrierMCC       storage.Text `json:"carrier_mcc"`
	CarrierMNC       storage.Text `json:"carrier_mnc"`
}

type searchAds struct {
	Status      storage.Text `json:"status"`
	Attribution *bool        `json:"attribution"`
	ResolvedAt  storage.Time `json:"resolved_at"`
	*installs.SearchAdsRecord
}

// QueueInstall queues AppInstalled or AppInstallUpdated, for an install as it now is.
func QueueInstall(tx *storage.Tx, event Event, install installs.Install) error {
	a, err := audienceOf(tx, install.AccountID, event)
	if a == nil {
		return err
	}
	clickID := install.RoutingClickID
	if install.Matched {
		clickID = install.MatchedClickID
	}
	click, err := storage.Optional(clicks.ByID(tx, install.AccountID, string(clickID)))
	if err != nil {
		return err
	}
	var linkSeq *int64
	if install.Matched {
		linkSeq = install.MatchedLinkSeq
	} else if click != nil {
		linkSeq = &click.LinkSeq
	}
	link, err := linkBySeq(tx, linkSeq)
	if err != nil {
		return err
	}
	appID := cmp.Or(link, &links.Link{}).AppID
	if appID == "" {
		if appID, err = idOf(apps.ByPackageOrOldest(tx, install.AccountID, string(install.PackageName))); err != nil {
			return err
		}
	}
	data := describeInstall(install)
	data.account, data.ProcessedAt = a.account(), tx.Now()
	if install.Matched {
		data.credit(install, cmp.Or(click, &clicks.Linked{}).Tap, link)
	}
	return a.tellApp(tx, appID, named{DeviceID: install.DeviceID, InstallID: storage.Text(install.ID)}, data)
}

func describeInstall(i installs.Install) installData {
	data := installData{
		InstallID: i.ID, IsReinstall: i.IsReinstall, Type: "organic", ReferrerSource: i.ReferrerSource, MatchConfidence: i.MatchConfidence,
		InstallState: i.InstallState, FraudFlags: orEmpty(i.FraudFlags), BlockedBy: orEmpty(i.BlockedBy), IPHash: hexOf(i.IPHash),
		Device: device{i.DeviceID, i.DeviceModel, i.DeviceManufacturer, i.OS, i.OSVersion, i.ConnectivityType, i.CarrierMCC, i.CarrierMNC},
	}
	if i.ASAStatus != "" {
		data.SearchAds = &searchAds{Status: i.ASAStatus, ResolvedAt: i.ASAResolvedAt, SearchAdsRecord: i.ASAAttribution}
	}
	if resolved := i.ASAStatus == "resolved"; resolved || i.ASAStatus == "no_attribution" {
		data.SearchAds.Attribution = &resolved
	}
	return data
}

func (d *installData) credit(install installs.Install, tap clicks.Tap, link *links.Link) {
	p := tap.LinkParams
	d.Matched, d.Type, d.MatchSource = true, "non-organic", install.MatchSource
	d.Slug, d.ClickedAt, d.DeepLink = install.MatchedSlug, tap.ClickedAt, storage.Text(p.DeepLink)
	params := clickParams{d.DeepLink, storage.Text(p.Label), storage.Text(p.Campaign), storage.Text(p.Adgroup), storage.Text(p.Creative), storage.Text(p.Tracker)}
	if params != (clickParams{}) {
		d.ClickParams = &params
	}
	if link != nil && link.Kind == links.Permanent {
		d.Link = &earningLink{linkName{Slug: link.Slug}, link.Target, link.CreatedAt}
	}
}

func orEmpty(list []string) []string { return append([]string{}, list...) }

func hexOf(hash []byte) storage.Text { return storage.Text(hex.EncodeToString(hash)) }
