package ingest

import (
	"cmp"
	"slices"
	"time"

	"tapline/node/decisions/attribution"
	"tapline/node/decisions/useragent"
	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/clicks"
	"tapline/storage/installs"
)

// reconsider upgrades the installs that these taps would have matched, had they
// been stored in time. When no tap is late it costs two small reads.
func (in *Ingest) reconsider(tx *storage.Tx, taps []clicks.Tap, ids clicks.IDs) error {
	latest, err := installs.LatestTimes(tx, distinct(taps, func(tap *clicks.Tap) int64 { return tap.AccountID }))
	if err != nil {
		return err
	}
	var addresses []clicks.Address
	for i := range taps {
		if tap := &taps[i]; tap.ClickedAt <= latest[tap.AccountID] && useragent.Class(tap.DeviceType).IsMobile() {
			until := tap.ClickedAt.Add(time.Duration(in.windows.Wide) * time.Hour)
			addresses = append(addresses, clicks.Address{
				AccountID: tap.AccountID, IPHash: tap.IPHash, From: tap.ClickedAt, To: until,
			})
		}
	}
	nearby, err := installs.UnmatchedAt(tx, addresses)
	if err != nil {
		return err
	}
	waiting, err := installs.Awaiting(tx, ids)
	if err != nil || len(nearby)+len(waiting) == 0 {
		return err
	}
	// In the order in which they would have had their pick.
	affected := slices.SortedFunc(slices.Values(append(nearby, waiting...)), func(a, b installs.Install) int {
		return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), cmp.Compare(a.Seq, b.Seq))
	})
	late := lateTaps{IDs: ids}
	for _, install := range slices.CompactFunc(affected, func(a, b installs.Install) bool { return a.Seq == b.Seq }) {
		late.Installs = append(late.Installs, lateInstall{install.AccountID, install.Seq})
	}
	const anyAccount = 0
	_, err = rematching.Begin(tx, anyAccount, storage.NewID(), &late, in.rematch)
	return err
}

// After an outage, one delivery can matter to thousands of installs.
const rematching = backlog.Kind[lateTaps]("ingest.late-taps")

type lateTaps struct {
	IDs      clicks.IDs
	Installs []lateInstall // that have yet to be matched again
}

type lateInstall struct{ AccountID, Seq int64 }

func (in *Ingest) rematch(tx *storage.Tx, _ int64, late *lateTaps) (done bool, err error) {
	for matched := 0; len(late.Installs) > 0 && tx.HasTimeForAnother(matched); matched++ {
		install, err := installs.BySeq(tx, late.Installs[0].AccountID, late.Installs[0].Seq)
		if install != nil {
			err = in.matchAgain(tx, *install, late.IDs)
		}
		if err != nil {
			return false, err
		}
		late.Installs = late.Installs[1:]
	}
	return len(late.Installs) == 0, nil
}

// matchAgain decides a first launch afresh, and keeps the verdict only if one of
// the late taps earns it, or turns out to be another install's. A guess never
// replaces another guess.
func (in *Ingest) matchAgain(tx *storage.Tx, stored installs.Install, late clicks.IDs) error {
	facts, err := in.gather(tx, stored, stored.CreatedAt, func(string) (signals []attribution.Signal) {
		for _, rung := range stored.Details.Ladder {
			signals = append(signals, attribution.Signal{
				Method:  rung.Method,
				Mention: attribution.Mention{ClickID: string(rung.ClickID)},
			})
		}
		return signals
	})
	if err != nil {
		return err
	}
	choice, err := chooseTap(tx, facts)
	if err != nil {
		return err
	}
	earned := choice.Held != nil && late.Has(choice.Held.ID)
	waitedInVain := choice.Held == nil && choice.Replay == nil && late.Has(string(stored.AwaitedClickID))
	if !earned && (!waitedInVain || stored.Matched) {
		return nil
	}
	changed := stored
	if changed.Verdict, err = in.conclude(tx, facts, choice); err != nil {
		return err
	}
	if !earned && !slices.Contains(changed.FraudFlags, attribution.ClickReuse) {
		return nil
	}
	if stored.MatchedClickID != "" && !attribution.IsProven(changed.Verdict) {
		return nil
	}
	changed.Details.LateTap = true
	if err := creditCampaign(tx, &changed, in.metaKeys(facts.Apps)); err != nil {
		return err
	}
	return recreditInstall(tx, stored, changed)
}
