// Package visitor works out where a request came from.
package visitor

import (
	"crypto/sha256"
	"net/http"
	"net/netip"
	"slices"
	"strings"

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
	Header         string // believed from a trusted proxy, in place of X-Forwarded-For
	Salt           string
	StoreRaw       bool
	Locator        Locator // may be nil
}

// Network describes the client of a request. It is empty if the address is unknown.
func (v *Resolver) Network(r *http.Request) clicks.Network { return v.Describe(v.Address(r)) }

// Describe is Network for a known address.
func (v *Resolver) Describe(address netip.Addr) (network clicks.Network) {
	if !address.IsValid() {
		return network
	}
	network.IPHash = v.hash(address)
	if v.StoreRaw {
		network.IPRaw = storage.Text(address.String())
	}
	if v.Locator != nil {
		v.Locator.Locate(address, &network)
	}
	return network
}

// Address is the socket's, unless that belongs to a trusted proxy.
func (v *Resolver) Address(r *http.Request) netip.Addr {
	address := parse(r.RemoteAddr)
	if !v.trusts(address) {
		return address
	}
	if v.Header != "" {
		if named := parse(r.Header.Get(v.Header)); named.IsValid() {
			return named
		}
		return address
	}
	// Each proxy appends its caller, so entries left of an untrusted one are hearsay.
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		caller := parse(hop)
		if !caller.IsValid() {
			break
		}
		if address = caller; !v.trusts(address) {
			break
		}
	}
	return address
}

func (v *Resolver) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(v.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// A phone changes the last 64 bits of its IPv6 address between a tap and the
// first launch, so only the first 64 count.
func (v *Resolver) hash(address netip.Addr) []byte {
	if address.Is6() {
		if network := netip.PrefixFrom(address, 64).Masked().Addr(); !network.IsUnspecified() {
			address = network
		}
	}
	digest := sha256.Sum256(address.AppendTo(append(append(make([]byte, 0, 128), v.Salt...), ':')))
	return digest[:]
}

// parse accepts an address with or without a port.
func parse(text string) netip.Addr {
	text = strings.TrimSpace(text)
	withPort, err := netip.ParseAddrPort(text)
	address := withPort.Addr()
	if err != nil {
		address, _ = netip.ParseAddr(text) // stays invalid on failure
	}
	return address.Unmap().WithZone("")
}
