// Package visitor works out who a request came from: its address, place, network
// and browser. It also makes click ids, which any node can recognise without the row.
package visitor

import (
	"crypto/sha256"
	"net/http"
	"net/netip"
	"net/url"

	"tapline/node/decisions/routing"
	"tapline/storage"
	"tapline/storage/clicks"
)

// Locator adds the place and network of an address, where it knows them.
type Locator interface {
	Locate(address netip.Addr, into *clicks.Network)
}

// Resolver holds the deployment's rules for addresses.
type Resolver struct {
	TrustedProxies []netip.Prefix
	Header         string  // believed from a trusted proxy, in place of X-Forwarded-For
	Base           url.URL // PUBLIC_BASE_URL
	Salt           string
	StoreRaw       bool
	Locator        Locator // may be nil

	watch watch
}

// Address is the last one that the socket or a trusted proxy vouches for. It may be a proxy's.
func (v *Resolver) Address(r *http.Request) netip.Addr { return v.Client(r).Address }

// Network describes the client of a request. It is empty if the address is unknown, or a proxy's.
func (v *Resolver) Network(r *http.Request) clicks.Network { return v.network(v.Client(r)) }

// Visit is Network for a tap or an install. Those come from phones, so they
// show whether the deployment sees its visitors' addresses.
func (v *Resolver) Visit(r *http.Request, now storage.Time) (clicks.Network, Standing) {
	client := v.Client(r)
	v.watch.note(client, now)
	return v.network(client), client.Standing
}

func (v *Resolver) network(client Client) clicks.Network {
	if client.Standing == Proxy {
		return clicks.Network{}
	}
	return v.Describe(client.Address)
}

// Describe is Network for a known address.
func (v *Resolver) Describe(address netip.Addr) (network clicks.Network) {
	if !address.IsValid() {
		return network
	}
	network.IPHash = v.Hash(address)
	if v.StoreRaw {
		network.IPRaw = storage.Text(address.String())
	}
	if v.Locator != nil {
		v.Locator.Locate(address, &network)
	}
	routing.NameRelay(address, &network)
	return network
}

// Hash stands for an address. A phone changes the last 64 bits of its IPv6
// address between a tap and the first launch, so only the first 64 count.
func (v *Resolver) Hash(address netip.Addr) []byte {
	if address.Is6() {
		if network := netip.PrefixFrom(address, 64).Masked().Addr(); !network.IsUnspecified() {
			address = network
		}
	}
	digest := sha256.Sum256(address.AppendTo(append(append(make([]byte, 0, 128), v.Salt...), ':')))
	return digest[:]
}

// Sender is whose share of a common limit a request takes. Behind a local proxy
// that is not trusted, callers still have one each.
func (v *Resolver) Sender(r *http.Request) netip.Addr {
	client := v.Client(r)
	if client.Behind.IsValid() {
		return client.Behind
	}
	return client.Address
}
