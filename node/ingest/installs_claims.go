package ingest

import (
	"cmp"

	"tapline/node/decisions/attribution"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/installs"
)

// Claim is a signal that came after the first launch, as a node received it.
type Claim struct {
	AccountID int64
	InstallID string
	Received  storage.Time
	Source    storage.Text
	Report    installs.Signals
	Pasted    attribution.Mention
}

func (in *Ingest) claim(tx *storage.Tx, claim Claim) (Outcome, error) {
	stored, err := installs.ByID(tx, claim.AccountID, claim.InstallID)
	if err != nil {
		return Outcome{}, refusal.IfMissing(err, "Install not found")
	}
	install := stored
	install.UpdatedAt, install.ClipboardSlug = claim.Received, cmp.Or(stored.ClipboardSlug, storage.Text(claim.Pasted.Slug))
	attribution.Refresh(&install, claim.Report, claim.Received)

	facts, err := in.gather(tx, install, claim.Received, func(username string) []attribution.Signal {
		return attribution.Signals(username, claim.Report, claim.Pasted)
	})
	if err != nil {
		return Outcome{}, err
	}
	choice, result := attribution.Claim(facts)
	outcome := Outcome{InstallID: install.ID, Result: result}
	if choice.Replay != nil {
		outcome.InstallID, outcome.Replayed = choice.Replay.ID, true
	}
	disproven := choice.Held == nil && choice.Replay == nil && attribution.Disproves(claim.Report, stored.Verdict)
	if disproven {
		choice = attribution.Match(facts) // as if the first launch had brought the referrer
	}
	newVerdict := choice.Held != nil || disproven
	if newVerdict {
		verdict, err := in.conclude(tx, facts, choice)
		if err != nil {
			return Outcome{}, err
		}
		attribution.Upgrade(&install, verdict, claim.Source, claim.Received)
	} else {
		attribution.Reject(&install, choice)
	}
	if err := creditCampaign(tx, &install, in.metaKeys(facts.Apps)); err != nil {
		return Outcome{}, err
	}
	if newVerdict || !sameCampaign(stored, install) {
		return outcome, recreditInstall(tx, stored, install)
	}
	return outcome, annotateInstall(tx, stored, install)
}
