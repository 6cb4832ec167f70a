package settings

import (
	"errors"
	"net/netip"
	"strings"
)

// Visitors is how a client's address is found and kept.
type Visitors struct {
	TrustedProxies []Network `env:"TRUSTED_PROXIES" help:"Addresses or CIDR ranges whose X-Forwarded-For is believed."`
	ClientIPHeader string    `env:"CLIENT_IP_HEADER" help:"The header that a trusted proxy puts the client's address in, if not X-Forwarded-For."`
	StoreRawIP     bool      `env:"STORE_RAW_IP" default:"true" help:"0 keeps only hashes of addresses."`
	IPSalt         string    `env:"IP_SALT" help:"Overrides the salt that CLUSTER_SECRET gives. A change cuts matching off from earlier taps."`
	JWTSecret      string    `env:"JWT_SECRET" help:"Overrides the key for stored secrets that CLUSTER_SECRET gives."`
}

func (v *Visitors) complete(*Settings) error {
	return demand(v.ClientIPHeader == "" || len(v.TrustedProxies) > 0,
		"CLIENT_IP_HEADER needs TRUSTED_PROXIES, or anyone could send it")
}

// Proxies returns TRUSTED_PROXIES.
func (v *Visitors) Proxies() []netip.Prefix {
	prefixes := make([]netip.Prefix, len(v.TrustedProxies))
	for i, network := range v.TrustedProxies {
		prefixes[i] = netip.Prefix(network)
	}
	return prefixes
}

// Network is a CIDR range, or one address.
type Network netip.Prefix

// UnmarshalText implements encoding.TextUnmarshaler.
func (n *Network) UnmarshalText(text []byte) error {
	trimmed := strings.TrimSpace(string(text))
	prefix, err := netip.ParsePrefix(trimmed)
	if address, notOne := netip.ParseAddr(trimmed); notOne == nil {
		prefix = netip.PrefixFrom(address, address.BitLen())
	} else if err != nil {
		return errors.New("expected addresses or ranges, such as 127.0.0.1,10.0.0.0/8")
	}
	// A peer's IPv4 address is looked for in its own form, however the socket spells it.
	if mappedBits := prefix.Bits() - 96; prefix.Addr().Is4In6() && mappedBits >= 0 {
		prefix = netip.PrefixFrom(prefix.Addr().Unmap(), mappedBits)
	}
	*n = Network(prefix)
	return nil
}
