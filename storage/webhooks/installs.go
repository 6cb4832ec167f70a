package webhooks

import (
	"cmp"
	"encoding/hex"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

type installData struct {
	account
	installs.Shown
	ProcessedAt storage.Time          `json:"processed_at"`
	BlockedBy   []string              `json:"blocked_by"`
	Slug        storage.Text          `json:"slug"`
	ClickedAt   storage.Time          `json:"clicked_at"`
	Link        *earningLink          `json:"link"`
	ClickParams *installs.ClickParams `json:"click_params"`
	DeepLink    storage.Text          `json:"deep_link"`
	Device      device                `json:"device"`
	IPHash      storage.Text          `json:"ip_hash"`
	Country     storage.Text          `json:"country,omitempty"`
	Store       storage.Text          `json:"install_store,omitempty"`
	Source      storage.Text          `json:"install_source,omitempty"`
}

type earningLink struct {
	linkName
	Target    storage.Text `json:"target"`
	CreatedAt storage.Time `json:"created_at"`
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

// QueueInstall queues AppInstalled or AppInstallUpdated, for an install as it now is.
// The source is what its store's referrer names.
func QueueInstall(tx *storage.Tx, event Event, install installs.Install, source storage.Text) error {
	if err := tellDestinations(tx, event, install); err != nil {
		return err
	}
	a, err := audienceOf(tx, install.AccountID, event)
	if a == nil {
		return err
	}
	arrival, err := install.Arrival(tx)
	if err != nil {
		return err
	}
	var appID storage.Text
	if arrival != nil && arrival.Link != nil {
		appID = arrival.Link.AppID
	}
	if appID == "" {
		if appID, err = idOf(links.AppByPackageOrOldest(tx, install.AccountID, string(install.PackageName))); err != nil {
			return err
		}
	}
	shown, err := install.Show(tx)
	if err != nil {
		return err
	}
	data := describeInstall(install, shown)
	data.Store, data.Source = install.Store(), source
	data.account, data.ProcessedAt = a.account(), tx.Now()
	if install.Matched {
		data.credit(install, arrival.Tap, arrival.Link)
	}
	return a.tellApp(tx, appID, named{DeviceID: install.DeviceID, InstallID: storage.Text(install.ID)}, data)
}

func tellDestinations(tx *storage.Tx, event Event, install installs.Install) error {
	if event == AppInstallUpdated {
		return ConversionChanged(tx, install.AccountID, install.ID)
	}
	return queueConversion(tx, install.AccountID, event, func() (*Conversion, error) { return installConversion(tx, install) })
}

func describeInstall(i installs.Install, shown installs.Shown) installData {
	return installData{
		Shown: shown, Country: i.Country, BlockedBy: orEmpty(i.BlockedBy), IPHash: hexOf(i.IPHash),
		Device: device{i.DeviceID, i.DeviceModel, i.DeviceManufacturer, i.OS, i.OSVersion, i.ConnectivityType, i.CarrierMCC, i.CarrierMNC},
	}
}

func (d *installData) credit(install installs.Install, tap clicks.Tap, link *links.Link) {
	d.Slug, d.ClickedAt = install.MatchedSlug, tap.ClickedAt
	d.DeepLink, d.ClickParams = storage.Text(tap.LinkParams.DeepLink), installs.ShowParams(tap.LinkParams, "")
	d.Country = cmp.Or(d.Country, tap.Country)
	if link != nil && link.Kind == links.Permanent {
		d.Link = &earningLink{linkName{Slug: link.Slug}, link.Target, link.CreatedAt}
	}
}

func orEmpty(list []string) []string { return append([]string{}, list...) }

func hexOf(hash []byte) storage.Text { return storage.Text(hex.EncodeToString(hash)) }
