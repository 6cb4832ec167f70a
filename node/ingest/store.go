package ingest

import (
	"slices"

	"tapline/node/decisions/attribution"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/reports"
	"tapline/storage/webhooks"
)

// addClicks stores and counts new clicks, in a few statements however many there are.
func addClicks(tx *storage.Tx, list ...clicks.Click) error {
	return reports.Adding(tx, reports.Clicks, func() error { return insertAndCount(tx, list) })
}

// addSynthesized keeps its row even on a frozen day, since an install is about to name it.
func (in *Ingest) addSynthesized(tx *storage.Tx, click clicks.Click) error {
	frozen, err := reports.IsFrozen(tx, click.AccountID, click.ClickedAt)
	if err != nil {
		return err
	}
	if _, ours := in.clickIDs.Verify(click.AccountID, click.ID); ours && frozen {
		return clicks.Add(tx, []clicks.Click{click}) // its tap was counted, and retention has taken the row
	}
	if err := insertAndCount(tx, []clicks.Click{click}); err != nil {
		return err
	}
	return reports.InvalidateRollups(tx, click.AccountID, click.ClickedAt)
}

func insertAndCount(tx *storage.Tx, list []clicks.Click) error {
	counts := map[int64]int64{}
	for i := range list {
		counts[list[i].LinkSeq]++
	}
	if err := webhooks.QueueClicks(tx, list); err != nil {
		return err
	}
	if err := clicks.Add(tx, list); err != nil {
		return err
	}
	return links.AddClicks(tx, counts)
}

// changeClick is for a beacon, an SDK's report, or a tap that takes over its stand-in.
func changeClick(tx *storage.Tx, stored, changed clicks.Click) error {
	err := reports.Changing(tx, reports.Clicks, stored.Seq, func() error { return clicks.Save(tx, stored, changed) })
	if err == nil && changed.AdClicks != stored.AdClicks {
		err = webhooks.TapArrived(tx, stored.AccountID, stored.ID)
	}
	if err != nil {
		return err
	} else if changed.LinkSeq == stored.LinkSeq {
		return followTapTime(tx, stored, changed)
	}
	// The stand-in was told the wrong link, and the tap knows better.
	if err := links.AddClicks(tx, map[int64]int64{stored.LinkSeq: -1, changed.LinkSeq: 1}); err != nil {
		return err
	}
	holder, err := installs.Holding(tx, stored.AccountID, stored.ID)
	if holder == nil {
		return err
	}
	moved := *holder
	moved.MatchedLinkSeq, moved.MatchedSlug = &changed.LinkSeq, storage.Text(changed.LinkSlug)
	return recreditInstall(tx, *holder, moved)
}

// followTapTime is for a tap that corrects its stand-in's time, which decides what touched a customer first.
func followTapTime(tx *storage.Tx, stored, changed clicks.Click) error {
	if changed.ClickedAt == stored.ClickedAt {
		return nil
	}
	holder, err := installs.Holding(tx, stored.AccountID, stored.ID)
	if holder == nil {
		return err
	}
	return InstallChanged(tx, holder.AccountID, holder.ID)
}

// addInstall stores a first launch with its verdict.
func addInstall(tx *storage.Tx, install installs.Install, ad installs.AdIdentifier) (installs.Install, error) {
	err := reports.Adding(tx, reports.Installs, func() (err error) {
		install, err = installs.Add(tx, install)
		return err
	})
	if err != nil {
		return install, err
	}
	if err := installs.AddAdIdentifier(tx, install, ad); err != nil {
		return install, err
	}
	if err := webhooks.QueueInstall(tx, webhooks.AppInstalled, install, attribution.InstallSource(install.InstallReferrer)); err != nil {
		return install, err
	}
	return install, installIsNow(tx, install)
}

// recreditInstall stores an install that now holds another click, link or ad campaign.
func recreditInstall(tx *storage.Tx, stored, changed installs.Install) error {
	changed.UpdatedAt = tx.Now()
	save := func() error { return installs.Save(tx, stored, changed) }
	if err := reports.Changing(tx, reports.Installs, stored.Seq, save); err != nil {
		return err
	}
	if err := webhooks.QueueInstall(tx, webhooks.AppInstallUpdated, changed, attribution.InstallSource(changed.InstallReferrer)); err != nil {
		return err
	}
	return InstallChanged(tx, stored.AccountID, stored.ID)
}

// annotateInstall stores what a claim brought to an install whose credit stays.
func annotateInstall(tx *storage.Tx, stored, changed installs.Install) error {
	if err := installs.Save(tx, stored, changed); err != nil || slices.Equal(stored.FraudFlags, changed.FraudFlags) {
		return err
	}
	return InstallChanged(tx, stored.AccountID, stored.ID)
}
