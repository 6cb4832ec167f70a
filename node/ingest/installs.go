package ingest

import (
	"net/url"

	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

// Launch is an app's first launch, as a node received it.
type Launch struct {
	AccountID int64
	Received  storage.Time
	Network   clicks.Network
	Report    installs.Launch
}

// Outcome is a stored install, with the link that it is credited to.
type Outcome struct {
	Install installs.Install
	Link    *links.Link
}

func register(tx *storage.Tx, launch Launch) (Outcome, error) {
	install := installs.Install{
		AccountID: launch.AccountID, CreatedAt: launch.Received, IPHash: launch.Network.IPHash, IPRaw: launch.Network.IPRaw, Launch: launch.Report,
	}
	tags, _ := url.ParseQuery(string(launch.Report.InstallReferrer)) // the pairs that parse are enough
	click, err := storage.Optional(clicks.ByID(tx, launch.AccountID, tags.Get("dtg_click")))
	if err != nil {
		return Outcome{}, err
	}
	holder, err := installs.Holding(tx, launch.AccountID, tags.Get("dtg_click"))
	if err != nil {
		return Outcome{}, err
	}
	var outcome Outcome
	if click != nil && holder == nil {
		install.Matched, install.MatchedClickID, install.MatchedLinkSeq = true, storage.Text(click.ID), &click.LinkSeq
		install.MatchedSlug, install.MatchSource, install.MatchConfidence = storage.Text(click.LinkSlug), "referrer", "guaranteed"
		if outcome.Link, err = storage.Optional(links.BySeq(tx, click.LinkSeq)); err != nil {
			return outcome, err
		}
	}
	outcome.Install, err = installs.Add(tx, install)
	return outcome, err
}
