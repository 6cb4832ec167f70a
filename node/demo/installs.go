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

func (s *story) install(tx *storage.Tx, who passerby, launch ingest.Launch) error {
	if launch.Received > s.End {
		return nil
	}
	outcome, err := s.ingest.Register(tx, launch)
	if err != nil {
		return err
	}
	if launch.Report.ASAToken != "" {
		if err := ingest.MakeUpAppleAnswer(tx, launch, outcome.InstallID, []byte(*appleAnswers.pick(s.chance))); err != nil {
			return err
		}
	}
	return s.use(tx, who, launch, storage.Text(outcome.InstallID))
}

// bareLaunch is a first launch, some time after the tap, that names no link.
func (s *story) bareLaunch(who passerby, after time.Duration) ingest.Launch {
	return ingest.Launch{
		AccountID: s.AccountID, Received: who.tap.ClickedAt.Add(after), Network: who.tap.Network,
		SDKName: sdkName, SDKVersion: sdkVersion,
		Report: installs.Launch{
			AttemptID: s.id("attempt-"), InstallState: "install",
			DeviceID: s.id(""), IsPhysicalDevice: new(!s.happens(0.015)),
			AppPlatform: who.device.os, AppVersion: "2.4.0", PackageName: storage.Text(who.campaign.app.bundle),
			OS: who.device.os, OSVersion: who.device.version,
			DeviceManufacturer: who.device.maker, DeviceModel: who.device.model,
			Language: who.place.language, Timezone: who.place.zone, ConnectivityType: "wifi",
		},
	}
}

// launch chooses what a first launch knows, and so how well it can be matched.
func (s *story) launch(who passerby) ingest.Launch {
	longest := 12 * time.Minute
	if s.happens(0.15) {
		longest = 8 * time.Hour
	}
	launch := s.bareLaunch(who, 40*time.Second+s.within(longest))
	report := &launch.Report
	if codes := carriers[who.place.country]; codes != nil && who.device.os == clicks.Android { // iOS does not tell
		report.CarrierMCC, report.CarrierMNC = codes[0], codes[1+s.chance.IntN(len(codes)-1)]
	}
	if s.happens(0.3) {
		report.ConnectivityType = "cellular"
	}
	if s.happens(0.06) {
		report.InstallState = installs.StateReinstall
	}
	switch {
	case s.happens(0.22): // nothing connects it to the tap
		launch.Network = s.network(who.place)
		s.findInStore(who, report)
	case who.device.os == clicks.Android && s.happens(0.9):
		referrer := url.Values{"dtg_click": {who.tap.ID}, "dtg_l": {s.account.Username + "/" + who.tap.LinkSlug}}
		report.InstallReferrer = storage.Text(referrer.Encode())
		report.ReferrerStore, report.ReferrerStatus = "google_play", "ok"
		report.InstallerPackage = "com.android.vending"
	case who.device.os == clicks.Android: // the model gives a confident fingerprint
	case s.happens(0.35):
		launch.Pasted = attribution.Mention{ClickID: who.tap.ID, Slug: who.tap.LinkSlug}
	case s.happens(0.2): // another language leaves some doubt
		report.Language = "it-IT"
	case s.happens(0.12): // another system leaves much
		report.OSVersion = "26.0"
	}
	return launch
}
