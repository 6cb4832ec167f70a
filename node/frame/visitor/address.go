package visitor

import (
	"net/netip"
	"strings"

	"golang.org/x/net/publicsuffix"

	"tapline/node/frame/hosts"
)

// RFC 6598's range, which clouds and overlay networks use as a private one.
var sharedSpace = netip.MustParsePrefix("100.64.0.0/10")

// isLocal reports whether an address cannot have come over the internet.
func isLocal(address netip.Addr) bool {
	return address.IsLoopback() || address.IsPrivate() || address.IsLinkLocalUnicast() || sharedSpace.Contains(address)
}

// isPublicHost reports whether the internet could reach a host, unlike localhost or dev.test.
func isPublicHost(host string) bool {
	name := hosts.Name(host)
	if address, err := netip.ParseAddr(name); err == nil {
		return !isLocal(address) && !address.IsUnspecified()
	}
	suffix, icann := publicsuffix.PublicSuffix(name)
	return suffix != name && (icann || strings.Contains(suffix, ".")) // an unlisted suffix is one label
}

// parseAddress accepts an address with or without a port.
func parseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	withPort, err := netip.ParseAddrPort(text)
	address := withPort.Addr()
	if err != nil {
		address, _ = netip.ParseAddr(text) // stays invalid on failure
	}
	return address.Unmap().WithZone("")
}
