package retention

import (
	"time"

	"tapline/storage"
)

// Day is the unit in which operators and accounts set windows.
const Day = 24 * time.Hour

// Midnight is the start of t's UTC day.
func Midnight(t storage.Time) storage.Time { return storage.At(t.UTC().Truncate(Day)) }

// Window is how long something lasts. The zero Window never ends.
type Window struct {
	fixed, perAccount, rolledUp bool
	days                        int
	needed                      time.Duration // comes before the days, and no setting shortens it
}

var (
	// AccountWindow is the account's own retention.
	AccountWindow = Window{perAccount: true}
	// RolledUp is the account's retention, but waits until the rollups hold the row's day.
	RolledUp = Window{perAccount: true, rolledUp: true}
)

// Days is the same for every account. Zero is valid.
func Days(n int) Window { return Window{fixed: true, days: n} }

// Needed is for rows that the code relies on for so long. An operator's days
// are added to it.
func Needed(life time.Duration) Window { return Window{fixed: true, needed: life} }

// AtMost is the shorter of n days and the account's retention.
func AtMost(n int) Window { return Window{fixed: true, perAccount: true, days: n} }

// Ends reports whether the window ever closes.
func (w Window) Ends() bool { return w != Window{} }

// PerAccount reports whether the window depends on the account's retention.
func (w Window) PerAccount() bool { return w.perAccount }

// WaitsForRollups reports whether the rows feed the daily totals.
func (w Window) WaitsForRollups() bool { return w.rolledUp }

// WithDays replaces the window's own number of days. The account's retention
// still limits a window that it limited before.
func (w Window) WithDays(n int) Window {
	w.fixed, w.days = true, n
	return w
}

// Length is the window for an account that keeps accountDays of history.
func (w Window) Length(accountDays int) time.Duration {
	if w.perAccount && (!w.fixed || accountDays < w.days) {
		return time.Duration(accountDays) * Day
	}
	return w.needed + time.Duration(w.days)*Day
}
