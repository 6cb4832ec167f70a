package ingest

import (
	"tapline/node/decisions/attribution"
	"tapline/storage"
	"tapline/storage/installs"
)

// displace guesses again for an install whose tap has proved to be another device's.
// It still holds that tap, so the pool leaves it out.
func (in *Ingest) displace(tx *storage.Tx, stored installs.Install) error {
	facts, err := in.gather(tx, stored, stored.CreatedAt, func(string) []attribution.Signal { return nil })
	if err != nil {
		return err
	}
	choice, err := chooseTap(tx, facts)
	if err != nil {
		return err
	}
	changed := stored
	if changed.Verdict, err = in.conclude(tx, facts, choice); err != nil {
		return err
	}
	// Its own signals had earned nothing, and stay as they were.
	changed.Details.Signal, changed.Details.Ladder = stored.Details.Signal, stored.Details.Ladder
	changed.AwaitedClickID, changed.Details.Displaced = stored.AwaitedClickID, true
	if err := creditCampaign(tx, &changed, in.metaKeys(facts.Apps)); err != nil {
		return err
	}
	return recreditInstall(tx, stored, changed)
}
