package sweep

import (
	"context"
	"errors"
	"strings"
	"time"

	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/retention"
)

// owner is an account as one sweep sees it. The zero owner is every account.
type owner struct {
	accounts.Account
	days       int // its window
	lastActive storage.Time
	// idleThrough is the end of the last active day, if the account has been
	// inactive for long enough to lose its history.
	idleThrough storage.Time
}

func (o owner) rowsOf(table retention.Table) retention.Rows {
	if o.ID == 0 {
		return table.Rows()
	}
	return table.Rows().OfAccount(o.ID)
}

func (s *sweeper) owners() (owners []owner, err error) {
	all, err := accounts.All(s.q)
	for _, account := range all {
		if !s.step.Covers(account.Username) {
			continue
		}
		o := owner{Account: account, days: account.WindowDays(s.Policy)}
		var known bool
		if o.lastActive, known = s.lastActivity(account); known && s.idleFor(o, s.PurgeDays) {
			o.idleThrough = retention.Midnight(o.lastActive).Add(retention.Day)
		}
		owners = append(owners, o)
	}
	return owners, err
}

// lastActivity is the account's newest API call or row of history. It is not
// known if a table cannot be read, which that table's sweep goes on to report.
func (s *sweeper) lastActivity(account accounts.Account) (last storage.Time, known bool) {
	last, known = max(account.CreatedAt, account.LastActiveAt), true
	for _, table := range *s.Tables {
		if table.Delete.WaitsForRollups() {
			newest, err := table.Rows().OfAccount(account.ID).FromNewest(s.q, 0)
			last, known = max(last, newest), known && err == nil
		}
	}
	return last, known
}

func (s *sweeper) idleFor(o owner, days int) bool {
	return days > 0 && s.now.Sub(o.lastActive) > time.Duration(days)*retention.Day
}

// noteActivity reports dormant accounts, and stores each account's last
// activity before the sweep deletes the rows that show it.
func (s *sweeper) noteActivity(ctx context.Context, owners []owner) (failures error) {
	var dormant []string
	for _, o := range owners {
		if s.idleFor(o, s.DormantDays) {
			dormant = append(dormant, o.Username)
		}
		if !s.step.DryRun && o.lastActive > max(o.CreatedAt, o.LastActiveAt) {
			failures = errors.Join(failures, s.step.Update(ctx, func(tx *storage.Tx) error {
				return accounts.NoteActivity(tx, o.ID, o.lastActive)
			}))
		}
	}
	if s.step.Count("dormant_accounts", int64(len(dormant))); len(dormant) > 0 {
		s.step.Note("dormant for over %d days: %s", s.DormantDays, strings.Join(dormant, ", "))
	}
	return failures
}

// cutoff is the age before which a window has closed on an owner's rows of a table.
func (s *sweeper) cutoff(table retention.Table, window retention.Window, o owner) storage.Time {
	cutoff := s.now.Add(-window.Length(o.days))
	if table.Delete.PerAccount() {
		// What is due for deletion and has to wait is blanked meanwhile.
		cutoff = max(cutoff, s.now.Add(-table.Delete.Length(o.days)), o.idleThrough)
	}
	return cutoff
}
