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

// unconnectedRate is the share of those who tap and install, and leave nothing that connects the two.
const unconnectedRate = 0.08

type release struct {
	version storage.Text
	from    float64 // days ago
}

const rolloutDays = 7

// The newest cannot read Play's referrer, which raises the open alert.
var (
	brokenRelease = release{"2.6.0", 2.5}
	releases      = []release{brokenRelease, {"2.5.1", 24}, {"2.5.0", 52}, {"2.4.0", 0}}
)

func (s *story) install(tx *storage.Tx, who passerby, launch ingest.Launch) error {
	if launch.Received > s.Calendar.End {
		return nil
	}
	outcome, err := s.ingest.Register(tx, launch)
	if err != nil {
		return err
	}
	if launch.Report.ASAToken != "" {
		if err := ingest.MakeUpAppleAnswer(tx, launch, outcome.InstallID, appleAnswer(who)); err != nil {
			return err
		}
	}
	if err := s.postBack(tx, who, launch); err != nil {
		return err
	}
	return s.use(tx, who, launch, storage.Text(outcome.InstallID))
}

// versionAt leaves a few with the release before, as a staged rollout does.
func (s *story) versionAt(at storage.Time) storage.Text {
	for i, r := range releases[:len(releases)-1] {
		if at >= s.Calendar.ago(r.from) {
			if at < s.Calendar.ago(r.from-rolloutDays) && s.happens(0.05) {
				return releases[i+1].version
			}
			return r.version
		}
	}
	return releases[len(releases)-1].version
}

// readReferrer is what an Android app learns of the store's referrer.
func (s *story) readReferrer(report *installs.Launch, referrer string) {
	report.InstallerPackage = "com.android.vending"
	switch {
	case report.AppVersion == brokenRelease.version && s.happens(0.96):
		report.ReferrerStatus = "developer_error"
	case s.happens(0.07):
		report.ReferrerStatus = "service_unavailable"
	default:
		report.InstallReferrer, report.ReferrerStore, report.ReferrerStatus = storage.Text(referrer), "google_play", "ok"
	}
}

// bareLaunch is a first launch, some time after the tap, that names no link.
func (s *story) bareLaunch(who passerby, after time.Duration) ingest.Launch {
	at := who.at.Add(after)
	launch := ingest.Launch{
		AccountID: s.AccountID, Received: at, Network: who.from,
		SDKName: sdkName, SDKVersion: sdkVersion,
		Report: installs.Launch{
			AttemptID: s.id("attempt-"), InstallState: "install",
			DeviceID: s.id(""), IsPhysicalDevice: new(!s.happens(0.015)),
			AppPlatform: who.device.os, AppVersion: s.versionAt(at), PackageName: storage.Text(who.campaign.app.bundle),
			OS: who.device.os, OSVersion: who.device.version,
			DeviceManufacturer: who.device.maker, DeviceModel: who.device.model,
			Language: who.place.language, Timezone: who.place.zone, ConnectivityType: "wifi",
		},
	}
	report := &launch.Report
	if codes := carriers[who.place.country]; codes != nil && who.device.os == clicks.Android { // iOS does not tell
		report.CarrierMCC, report.CarrierMNC = codes[0], codes[1+s.chance.IntN(len(codes)-1)]
	}
	if s.happens(0.3) {
		report.ConnectivityType = "cellular"
	}
	if s.happens(0.04) {
		report.InstallState = installs.StateReinstall
	}
	return launch
}

// launch chooses what a first launch knows, and so how well it can be matched.
func (s *story) launch(who passerby) ingest.Launch {
	longest := 12 * time.Minute
	if s.happens(0.15) {
		longest = 8 * time.Hour
	}
	launch := s.bareLaunch(who, 40*time.Second+s.within(longest))
	report := &launch.Report
	switch {
	case s.happens(unconnectedRate): // nothing connects it to the tap
		launch.Network = s.network(who.place)
		s.findInStore(passerby{campaign: &organic, device: who.device}, report)
	case who.device.os == clicks.Android: // without the referrer, the model gives a confident fingerprint
		s.readReferrer(report, url.Values{"dtg_click": {who.tap.ID}, "dtg_l": {s.account.Username + "/" + who.tap.LinkSlug}}.Encode())
	case s.happens(0.35):
		launch.Pasted = attribution.Mention{ClickID: who.tap.ID, Slug: who.tap.LinkSlug}
	case s.happens(0.2): // another language leaves some doubt
		report.Language = "it-IT"
	case s.happens(0.12): // another system leaves much
		report.OSVersion = "26.0"
	}
	return launch
}
