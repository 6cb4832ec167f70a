package costs

import (
	"slices"
	"strings"

	"tapline/storage"
)

// This file decides which stored costs an upload replaces.

// Effect is what a plan does.
type Effect struct {
	Added, Removed Tally
	// Beside is what stays on the upload's days and networks, of campaigns that it does not name.
	Beside Tally
}

// Plan works out how to store the upload. q must show one state of the database.
func (u *Upload) Plan(q storage.Querier, accountID int64) (Plan, Effect, error) {
	p, err := newPlanner(q, accountID)
	if err != nil || len(u.named) == 0 {
		return p.Plan, p.Effect, err
	}
	named := u.index()
	for _, m := range u.months {
		for _, e := range m.entries {
			if !e.isZero() {
				p.Added.add(m, e)
				p.keep(m, e)
			}
		}
	}
	renamed, err := u.renamed(q, accountID, named)
	if err != nil {
		return Plan{}, Effect{}, err
	}
	err = u.eachStored(q, accountID, named, func(seq int64, stored *month) error {
		if isReplaced := u.replaces(stored, named); isReplaced != nil {
			return p.revise(seq, stored, isReplaced)
		} else if renamed[stored.campaign] {
			return p.revise(seq, stored, u.wholeDays(stored))
		}
		p.Beside.addDays(stored, u.days[stored.month])
		return nil
	})
	if err != nil {
		return Plan{}, Effect{}, err
	}
	return p.finish()
}

// eachStored visits the whole months that the upload touches, on its networks, so that a month which gains a day stays one row.
func (u *Upload) eachStored(q storage.Querier, accountID int64, named index, visit func(seq int64, stored *month) error) error {
	return rowsBetween(q, accountID, u.FirstDate[:len(monthLayout)], dateIn(u.LastDate[:len(monthLayout)], 31), func(r row) error {
		if !named.networks[r.Network] {
			return nil
		}
		stored, err := r.unpack()
		if err != nil {
			return err
		}
		return visit(r.Seq, stored)
	})
}

// replaces returns which entries of a stored month go, or nil if the upload does not speak of its campaign.
func (u *Upload) replaces(stored *month, named index) func(entry) bool {
	if u.Scope == SameNetwork && named.hasAdAccountOf(stored.campaign) {
		period := daysBetween(stored.month, u.FirstDate, u.LastDate)
		return func(e entry) bool { return period.has(e.day) }
	}
	same := named.sameAs(stored.campaign)
	if len(same) == 0 {
		return nil
	}
	if u.Scope != SameRows {
		return u.wholeDays(stored)
	}
	overlapped := make([]daySet, len(stored.parts))
	for _, c := range same {
		if m := u.byMonth[monthKey{c, stored.month}]; m != nil {
			m.markOverlaps(stored.parts, overlapped)
		}
	}
	return func(e entry) bool { return overlapped[e.part].has(e.day) }
}

// wholeDays replaces a campaign on each day that the upload has. An export has no row
// for a day without spend, so a share that was only spread over such a day goes too.
func (u *Upload) wholeDays(stored *month) func(entry) bool {
	days, period := u.days[stored.month], daysBetween(stored.month, u.FirstDate, u.LastDate)
	return func(e entry) bool { return days.has(e.day) || e.spread && period.has(e.day) }
}

// mayBeOne is false only if both are said, and differ.
func mayBeOne(a, b string) bool { return a == "" || b == "" || a == b }

var adAccountMarks = strings.NewReplacer("act_", "", "-", "")

// mayBeOneAdAccount allows for one file that gives the ad account's name, and another its number.
func mayBeOneAdAccount(a, b string) bool {
	isNumber := func(text string) bool { return strings.Trim(strings.TrimPrefix(text, "act_"), "0123456789-") == "" }
	if isNumber(a) && isNumber(b) {
		return mayBeOne(adAccountMarks.Replace(a), adAccountMarks.Replace(b))
	}
	return isNumber(a) || isNumber(b) || NameKey(a) == NameKey(b)
}

// index finds an upload's campaigns by a network and an id or a NameKey.
type index struct {
	byText     map[[2]string][]campaign
	networks   map[string]bool
	adAccounts map[[2]string]bool
}

func (u *Upload) index() index {
	in := index{map[[2]string][]campaign{}, map[string]bool{}, map[[2]string]bool{}}
	for c := range u.named {
		in.networks[c.Network], in.adAccounts[[2]string{c.Network, c.AdAccount}] = true, true
		for _, key := range c.keys() {
			in.byText[key] = append(in.byText[key], c)
		}
	}
	return in
}

func (c campaign) keys() [][2]string {
	keys := [][2]string{{c.Network, NameKey(c.Campaign)}}
	if c.CampaignID != "" {
		keys = append(keys, [2]string{c.Network, NameKey(c.CampaignID)})
	}
	return keys
}

// sameAs returns the upload's campaigns that are the stored one. Ids decide, where both have them.
func (in index) sameAs(stored campaign) (same []campaign) {
	for _, key := range stored.keys() {
		same = append(same, in.byText[key]...)
	}
	return slices.DeleteFunc(same, func(c campaign) bool {
		if c.CampaignID != "" && stored.CampaignID != "" {
			return c.CampaignID != stored.CampaignID
		}
		return !mayBeOne(c.App, stored.App) || !mayBeOneAdAccount(c.AdAccount, stored.AdAccount)
	})
}

func (in index) hasAdAccountOf(stored campaign) bool {
	for key := range in.adAccounts {
		if key[0] == stored.Network && mayBeOneAdAccount(key[1], stored.AdAccount) {
			return true
		}
	}
	return false
}
