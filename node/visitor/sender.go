package visitor

import (
	"net/http"
	"net/netip"
)

// Sender is who a request's share of a common limit belongs to.
func (v *Resolver) Sender(r *http.Request) netip.Addr { return v.Address(r) }
