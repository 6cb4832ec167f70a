package ingest

import (
	"tapline/node/decisions/attribution"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// Launch is an app's first launch, as a node received it.
type Launch struct {
	AccountID           int64
	Received            storage.Time
	Network             clicks.Network
	Proxied             bool // its address may be a proxy's
	SDKName, SDKVersion storage.Text
	Report              installs.Launch
	Pasted              attribution.Mention
	Ad                  installs.AdIdentifier
}

// Register is Install, for a command that is on the primary already.
func (in *Ingest) Register(tx *storage.Tx, launch Launch) (Outcome, error) {
	if earlier, err := installs.ByAttempt(tx, launch.AccountID, launch.Report.AttemptID); err != nil {
		return Outcome{}, err
	} else if earlier != nil {
		return Outcome{InstallID: earlier.ID, Replayed: true}, nil
	}
	deviceIsKnown, err := installs.DeviceIsKnown(tx, launch.AccountID, launch.Report.DeviceID)
	if err != nil {
		return Outcome{}, err
	}
	install := installs.Install{
		AccountID: launch.AccountID, CreatedAt: launch.Received, Launch: launch.Report,
		IsReinstall: deviceIsKnown || launch.Report.InstallState == installs.StateReinstall,
		IPHash:      launch.Network.IPHash, IPRaw: launch.Network.IPRaw, ASN: launch.Network.ASN, Country: launch.Network.Country,
		ClipboardSlug: storage.Text(launch.Pasted.Slug), SDKName: launch.SDKName, SDKVersion: launch.SDKVersion,
	}
	if launch.Proxied {
		install.Details.FingerprintSkipped = attribution.Proxied
	}
	attribution.Describe(&install)

	facts, err := in.gather(tx, install, launch.Received, func(username string) []attribution.Signal {
		return attribution.Signals(username, install.Signals, launch.Pasted)
	})
	if err != nil {
		return Outcome{}, err
	}
	facts.ForgetUnusedSettings()
	install = facts.Install
	choice, err := chooseTap(tx, facts)
	if err != nil {
		return Outcome{}, err
	} else if choice.Replay != nil {
		return Outcome{InstallID: choice.Replay.ID, Replayed: true}, nil
	}
	if install.Verdict, err = in.conclude(tx, facts, choice); err != nil {
		return Outcome{}, err
	}
	if err := creditCampaign(tx, &install, in.metaKeys(facts.Apps)); err != nil {
		return Outcome{}, err
	}
	install, err = addInstall(tx, install, launch.Ad)
	if err == nil && attribution.Learn(facts, choice, install) {
		err = installs.SaveExperience(tx, install.AccountID, installs.PlatformOf(install.OS), facts.Experience)
	}
	return Outcome{InstallID: install.ID}, err
}

// Outcome names the install whose verdict answers a command.
type Outcome struct {
	InstallID string
	Replayed  bool
	Result    attribution.ClaimResult `json:",omitzero"`
}
