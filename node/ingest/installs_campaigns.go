package ingest

import (
	"cmp"
	"net/netip"
	"reflect"
	"sync"

	"tapline/node/decisions/attribution"
	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/installs"
	"tapline/storage/links"
	"tapline/storage/reports"
)

// creditCampaign gives an install that is about to be stored the ad campaign that earned it, or none.
// Without keys, it keeps the names that it has read before.
func creditCampaign(tx *storage.Tx, install *installs.Install, metaKeys func() []string) error {
	stored, err := installs.CampaignBySeq(tx, install.AdCampaignSeq)
	if err != nil {
		return err
	}
	install.AdClicks = attribution.AdClicksOf(install)
	current := *cmp.Or(stored, &installs.AdCampaign{})
	if chosen := attribution.ChooseCampaign(install, current, metaKeys); chosen != current {
		install.AdCampaignSeq, err = installs.InternCampaign(tx, install.AccountID, chosen)
	}
	return err
}

func noMetaKeys() []string { return nil }

// metaKeys are those of all the apps, since an install need not say which is its own, and only the right key fits.
func (in *Ingest) metaKeys(apps []links.App) func() []string {
	return sync.OnceValue(func() (keys []string) {
		for _, app := range apps {
			if key, unreadable := in.box.Open(app.SealedMetaKey); unreadable == nil {
				keys = append(keys, key)
			}
		}
		return keys
	})
}

func sameCampaign(a, b installs.Install) bool {
	return reflect.DeepEqual(a.AdCampaignSeq, b.AdCampaignSeq)
}

// A migration also queues this, for the installs that an earlier release stored.
const rereading = backlog.Kind[backlog.Position]("installs.campaigns")

// RereadCampaigns has an account's stored referrers read again, in the background. Call it when Meta's key changes.
func RereadCampaigns(tx *storage.Tx, accountID int64) error {
	_, err := rereading.Queue(tx, accountID, "", backlog.Position{})
	return err
}

func (in *Ingest) rereadSome(tx *storage.Tx, accountID int64, from *backlog.Position) (done bool, err error) {
	apps, err := links.Apps(tx, accountID)
	if err != nil {
		return false, err
	}
	keys := in.metaKeys(apps)
	return backlog.Walk(tx, from, func(seq int64) error {
		stored, err := installs.BySeq(tx, accountID, seq)
		if stored == nil {
			return err
		}
		return in.reread(tx, *stored, keys)
	}, installs.WorthRereading(accountID))
}

// reread sends no webhook, since nothing has happened to the install, and there can be millions.
func (in *Ingest) reread(tx *storage.Tx, stored installs.Install, metaKeys func() []string) error {
	changed := stored
	if err := creditCampaign(tx, &changed, metaKeys); err != nil {
		return err
	}
	changed.AdClicks = stored.AdClicks // retention may have blanked them
	if address, err := netip.ParseAddr(string(stored.IPRaw)); err == nil && stored.Country == "" {
		changed.Country = in.visitors.Describe(address).Country
	}
	if sameCampaign(stored, changed) && stored.Country == changed.Country {
		return nil
	}
	if err := installs.Save(tx, stored, changed); err != nil {
		return err
	}
	// Its events are read with its country. The totals of frozen days have neither value.
	since, err := installs.InUseSince(tx, stored)
	if err != nil {
		return err
	}
	if err := reports.InvalidateRollups(tx, stored.AccountID, since); err != nil || sameCampaign(stored, changed) {
		return err
	}
	return InstallChanged(tx, stored.AccountID, stored.ID)
}
