package ingest

import (
	"regexp"
	"time"

	"tapline/node/decisions/attribution"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

var storableClickID = regexp.MustCompile(`^[A-Za-z0-9_-]{8,64}$`)

// gather reads what the ladder needs.
func (in *Ingest) gather(
	q storage.Querier, install installs.Install, now storage.Time, signalsOf func(username string) []attribution.Signal,
) (*attribution.Facts, error) {
	account, err := accounts.ByID(q, install.AccountID)
	if err != nil {
		return nil, err
	}
	f := &attribution.Facts{
		Install: install, Now: now, Windows: in.windows,
		TestAccount: account.IsTest(), Signals: signalsOf(account.Username),
	}
	for i := range f.Signals {
		if err := in.lookUp(q, install, &f.Signals[i]); err != nil {
			return nil, err
		}
	}
	at := addressBefore(install.AccountID, install.IPHash, install.CreatedAt, attribution.VelocityPeriod)
	if f.OtherInstalls, err = installs.CountAt(q, at, install.Seq, attribution.CountLimit); err != nil {
		return nil, err
	}
	f.Apps, err = links.Apps(q, account.ID)
	return f, err
}

func (in *Ingest) lookUp(q storage.Querier, install installs.Install, signal *attribution.Signal) (err error) {
	signal.IssuedAt, _ = in.clickIDs.Verify(install.AccountID, signal.ClickID)
	if signal.Holder, err = installs.Holding(q, install.AccountID, signal.ClickID); err != nil {
		return err
	}
	if signal.Holder != nil && signal.Holder.Seq == install.Seq {
		signal.Holder = nil
	}
	signal.Click, err = storage.Optional(clicks.ByID(q, install.AccountID, signal.ClickID))
	if err != nil || signal.Click != nil {
		return err
	}
	if signal.Link, err = storage.Optional(links.ByTypedSlug(q, install.AccountID, signal.Slug)); signal.Link == nil {
		return err
	}
	if !storableClickID.MatchString(signal.ClickID) {
		signal.ClickID = storage.NewID()
	}
	*signal.Link, err = links.WithTemplate(q, *signal.Link)
	return err
}

// chooseTap reads the rest of what a first launch depends on, and chooses its tap.
func chooseTap(q storage.Querier, f *attribution.Facts) (choice attribution.Choice, err error) {
	install := &f.Install
	if f.NeedsPool() {
		var appID storage.Text
		if own := f.OwnApp(); own != nil {
			appID = storage.Text(own.ID)
		}
		at := addressBefore(install.AccountID, install.IPHash, install.CreatedAt, time.Duration(f.Windows.Wide)*time.Hour)
		platform := installs.PlatformOf(install.OS)
		if f.Pool, err = clicks.PoolAt(q, at, platform, appID); err != nil {
			return choice, err
		}
		if f.Experience, err = installs.ExperienceOf(q, install.AccountID, platform); err != nil {
			return choice, err
		}
	}
	if install.IsReinstall {
		earlier, err := storage.Optional(installs.ByDevice(q, install.AccountID, install.DeviceID))
		if earlier != nil && earlier.Matched {
			f.Earlier, err = storage.Optional(clicks.ByID(q, install.AccountID, string(earlier.MatchedClickID)))
		}
		if err != nil {
			return choice, err
		}
	}
	return attribution.Match(f), nil
}

// conclude stores the click that a choice made up, or frees the one that it takes, and returns its verdict.
func (in *Ingest) conclude(
	tx *storage.Tx, f *attribution.Facts, choice attribution.Choice,
) (verdict installs.Verdict, err error) {
	if choice.Synthesized != nil {
		if err := in.addSynthesized(tx, *choice.Synthesized); err != nil {
			return verdict, err
		}
	}
	if choice.Displaced != nil {
		if err := in.displace(tx, *choice.Displaced); err != nil {
			return verdict, err
		}
	}
	var clicksNearby int64
	if held := choice.Held; held != nil {
		at := addressBefore(held.AccountID, held.IPHash, held.ClickedAt, attribution.StormPeriod)
		clicksNearby, err = clicks.CountAt(tx, at, held.Seq, attribution.CountLimit)
	}
	return attribution.Screen(f, choice, clicksNearby), err
}

func addressBefore(accountID int64, ipHash []byte, end storage.Time, period time.Duration) clicks.Address {
	return clicks.Address{AccountID: accountID, IPHash: ipHash, From: end.Add(-period), To: end}
}
