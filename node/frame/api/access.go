package api

import (
	"net/http"

	"tapline/node/frame/refusal"
	"tapline/storage/accounts"
)

// Require returns a 403 unless the call's key has an access, for a handler
// that needs more than its route does.
func (c *Call) Require(access Access) error {
	switch {
	case access == AnyKey || c.Key.Allows(accounts.Scope(access)):
		return nil
	case access == AccountKey:
		return refusal.New(http.StatusForbidden, "account_key_required", "This needs the account key")
	case c.Key.Kind == accounts.ServerKey:
		return nil
	case access == ServerKey:
		return refusal.New(http.StatusForbidden, "account_key_required", "This needs a server key or the account key")
	}
	return lacksScope(string(access), "This key lacks the scope "+string(access))
}

// authorize returns a 403 unless the call's key may call a route. What a route does
// not say is taken at its worst: that it writes, and that what it deletes is gone.
func (c *Call) authorize(route *Route) error {
	if err := c.Require(route.Access); err != nil || c.Key.Kind != accounts.ServerKey {
		return err
	}
	switch {
	case !route.TakesServerKey():
		return c.Require(AccountKey)
	case c.Key.Access() == accounts.WriteAccess, route.Method == http.MethodGet:
		return nil
	case route.OnlyReads != nil && route.OnlyReads(c):
		return nil
	}
	return lacksScope(string(accounts.WriteAccess), "This server key can only read")
}

func lacksScope(scope, message string) error {
	refused := refusal.New(http.StatusForbidden, "insufficient_scope", message)
	refused.RequiredScope = scope
	return refused
}

// TakesServerKey reports whether a server key with write access may call the route.
func (r *Route) TakesServerKey() bool {
	return r.Access != AccountKey && (r.Method != http.MethodDelete || r.Restorable)
}

// Needs says in a sentence which keys may call the route.
func (r *Route) Needs() string {
	if r.Access == Public {
		return "Needs no key."
	}
	keys := "Needs the account key"
	switch {
	case !r.TakesServerKey():
	case r.Method == http.MethodGet:
		keys += " or a server key"
	default:
		keys += " or a server key with write access"
	}
	if r.Access != AccountKey && r.Access != ServerKey {
		keys += ", or an SDK key with the scope " + string(r.Access)
	}
	return keys + "."
}
