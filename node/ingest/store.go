package ingest

import (
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/links"
)

// addClicks stores and counts new clicks, in a few statements however many there are.
func (in *Ingest) addClicks(tx *storage.Tx, list ...clicks.Click) error {
	counts := map[int64]int64{}
	for i := range list {
		counts[list[i].LinkSeq]++
	}
	if err := clicks.Add(tx, list); err != nil {
		return err
	}
	return links.AddClicks(tx, counts)
}

// changeClick is for a beacon, an SDK's report, or a tap that takes over its stand-in.
func (in *Ingest) changeClick(tx *storage.Tx, stored, changed clicks.Click) error {
	if err := clicks.Save(tx, stored, changed); err != nil || changed.LinkSeq == stored.LinkSeq {
		return err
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
	return in.recredit(tx, *holder, moved)
}

// addInstall stores a first launch with its verdict.
func (in *Ingest) addInstall(tx *storage.Tx, install installs.Install, ad installs.AdIdentifier) (installs.Install, error) {
	install, err := installs.Add(tx, install)
	if err != nil {
		return install, err
	}
	return install, installs.AddAdIdentifier(tx, install, ad)
}

// recredit stores an install that now holds another click, or another link.
func (in *Ingest) recredit(tx *storage.Tx, stored, changed installs.Install) error {
	changed.UpdatedAt = tx.Now()
	return installs.Save(tx, stored, changed)
}
