package visitor

import (
	"net/http"
	"net/netip"
)

// Sender is whose share of a common limit a request takes. Behind a local proxy
// that is not trusted, callers still have one each.
func (v *Resolver) Sender(r *http.Request) netip.Addr {
	client := v.Client(r)
	if client.Behind.IsValid() {
		return client.Behind
	}
	return client.Address
}
