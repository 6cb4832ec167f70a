package costs

import (
	"cmp"
	"fmt"

	"tapline/storage"
)

// MaxListed is the most totals that one list has.
const MaxListed = 50_000

// ErrLongList refuses a list over MaxListed.
var ErrLongList = fmt.Errorf("a list can hold %d totals; choose fewer days, or one network or campaign", MaxListed)

// Selection picks stored costs. What it leaves empty does not narrow it.
type Selection struct {
	FirstDate, LastDate string
	Network             string // as reports spell it
	Campaign            string // the costs' own name or id, in any letter case
	AdAccount, App      string
}

func (s Selection) each(q storage.Querier, accountID int64, visit func(seq int64, stored *month, days daySet) error) error {
	first, last, name := cmp.Or(s.FirstDate, "0000-01-01"), cmp.Or(s.LastDate, "9999-12-31"), NameKey(s.Campaign)
	passes := func(wanted, value string) bool { return wanted == "" || wanted == value }
	return rowsBetween(q, accountID, first, last, func(r row) error {
		if !passes(s.Network, r.Network) || !passes(s.App, r.App) || !passes(NameKey(s.AdAccount), NameKey(r.AdAccount)) ||
			!passes(name, NameKey(r.Campaign)) && name != NameKey(r.CampaignID) {
			return nil
		}
		stored, err := r.unpack()
		if err != nil {
			return err
		}
		return visit(r.Seq, stored, daysBetween(stored.month, first, last))
	})
}

// Totals adds the selected costs up by campaign, and perhaps by day, in the currency that they were sent in.
func (s Selection) Totals(q storage.Querier, accountID int64, byDay bool) ([]*Total, error) {
	tally := Tally{byDay: byDay}
	err := s.each(q, accountID, func(_ int64, stored *month, days daySet) error {
		if tally.addDays(stored, days); len(tally.totals) > MaxListed {
			return ErrLongList
		}
		return nil
	})
	return tally.Totals(), err
}

// PlanDeletion works out how to delete the selected costs. q must show one state of the database.
func (s Selection) PlanDeletion(q storage.Querier, accountID int64) (Plan, Effect, error) {
	p, err := newPlanner(q, accountID)
	if err == nil {
		err = s.each(q, accountID, func(seq int64, stored *month, days daySet) error {
			return p.revise(seq, stored, func(e entry) bool { return days.has(e.day) })
		})
	}
	if err != nil {
		return Plan{}, Effect{}, err
	}
	return p.finish()
}

// Accounts returns those that have had costs.
func Accounts(q storage.Querier) ([]int64, error) {
	return storage.All[int64](q, `SELECT user_id FROM cost_revisions JOIN users ON id = user_id ORDER BY user_id`)
}
