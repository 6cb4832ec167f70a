package web

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"syscall"
)

// ErrPrivate is how a PublicDialer fails.
var ErrPrivate = errors.New("the address is private, loopback or link-local, and WEBHOOK_ALLOW_PRIVATE is off")

var (
	// An IPv6-only host reaches IPv4 servers through this prefix.
	nat64 = netip.MustParsePrefix("64:ff9b::/96")
	// The only IPv6 addresses that are routed on the internet.
	globalIPv6 = netip.MustParsePrefix("2000::/3")

	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"), // carriers' NAT, and overlay networks
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/32"), // these two tunnel to any IPv4 address
		netip.MustParsePrefix("2002::/16"),
	}
)

func isPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	if nat64.Contains(address) {
		address, _ = netip.AddrFromSlice(address.AsSlice()[12:])
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || globalIPv6.Contains(address)) &&
		!slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(address) })
}

// refusePrivate sees the address that is about to be dialled, so no answer of
// DNS can get round it.
func refusePrivate(_, address string, _ syscall.RawConn) error {
	if target, err := netip.ParseAddrPort(address); err != nil || !isPublic(target.Addr()) {
		return ErrPrivate
	}
	return nil
}

// PublicDialer reaches only addresses on the internet, whatever WEBHOOK_ALLOW_PRIVATE says.
func PublicDialer() *net.Dialer { return &net.Dialer{Control: refusePrivate} }
