package retention

import "cmp"

// Policy is the operator's limits on the accounts' windows, in days. Each but
// Days can be zero, which means Days.
type Policy struct {
	Days              int // the ceiling for everyone
	DefaultDays       int
	TenantMaxDays     int // a tenant is an account that came through signup
	TenantDefaultDays int
}

// MaxDays is the longest window that an account can have.
func (p Policy) MaxDays(tenant bool) int {
	if tenant {
		return min(p.Days, cmp.Or(p.TenantMaxDays, p.Days))
	}
	return p.Days
}

// AccountDays is the window of an account, which may have chosen one.
func (p Policy) AccountDays(tenant bool, chosen *int) int {
	days := p.DefaultDays
	if chosen != nil {
		days = *chosen
	} else if tenant {
		days = p.TenantDefaultDays
	}
	return min(p.MaxDays(tenant), cmp.Or(days, p.Days))
}
