package demo

import (
	"net/url"
	"time"

	"tapline/node/decisions/attribution"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

const sdkName, sdkVersion = "flutter_dectog", "1.0.0"

func (s *story) install(tx *storage.Tx, v passerby, launch ingest.Launch) error {
	if launch.Received > s.End {
		return nil
	}
	outcome, err := s.ingest.Register(tx, launch)
	if err != nil {
		return err
	}
	return s.use(tx, v, launch, storage.Text(outcome.InstallID))
}

// bareLaunch is a first launch, some time after the tap, that names no link.
func (s *story) bareLaunch(v passerby, after time.Duration) ingest.Launch {
	return ingest.Launch{
		AccountID: s.AccountID, Received: v.tap.ClickedAt.Add(after), Network: v.tap.Network,
		SDKName: sdkName, SDKVersion: sdkVersion,
		Report: installs.Launch{
			AttemptID: s.id("attempt-"), InstallState: "install", DeviceID: s.id(""), IsPhysicalDevice: new(!s.happens(0.015)),
			AppPlatform: v.device.os, AppVersion: "2.4.0", PackageName: storage.Text(v.campaign.app.bundle),
			OS: v.device.os, OSVersion: v.device.version, DeviceManufacturer: v.device.maker, DeviceModel: v.device.model,
			Language: v.place.language, Timezone: v.place.zone, ConnectivityType: "wifi",
		},
	}
}

// launch chooses what a first launch knows, and so how well it can be matched.
func (s *story) launch(v passerby) ingest.Launch {
	launch := s.bareLaunch(v, 40*time.Second+s.within(12*time.Minute))
	report := &launch.Report
	if codes := carriers[v.place.country]; codes != nil && v.device.os == clicks.Android { // iOS does not tell
		report.CarrierMCC, report.CarrierMNC = codes[0], codes[1+s.chance.IntN(len(codes)-1)]
	}
	if s.happens(0.3) {
		report.ConnectivityType = "cellular"
	}
	if s.happens(0.06) {
		report.InstallState = installs.StateReinstall
	}
	switch {
	case s.happens(0.22): // organic: nothing connects it to the tap
		launch.Network = s.network(v.place)
	case v.device.os == clicks.Android && s.happens(0.9):
		report.InstallReferrer = storage.Text(url.Values{"dtg_click": {v.tap.ID}, "dtg_l": {s.account.Username + "/" + v.tap.LinkSlug}}.Encode())
		report.ReferrerStore, report.ReferrerStatus, report.InstallerPackage = "google_play", "ok", "com.android.vending"
	case v.device.os == clicks.Android: // the model gives a confident fingerprint
	case s.happens(0.35):
		launch.Pasted = attribution.Mention{ClickID: v.tap.ID, Slug: v.tap.LinkSlug}
	case s.happens(0.2): // another language leaves some doubt
		report.Language = "it-IT"
	case s.happens(0.12): // another system leaves much
		report.OSVersion = "26.0"
	}
	return launch
}
