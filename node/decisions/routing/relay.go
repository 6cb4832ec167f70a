package routing

import (
	"net/netip"

	"tapline/node/decisions/useragent"
	"tapline/storage"
	"tapline/storage/clicks"
)

// Relay is a network through which iCloud Private Relay leaves.
type Relay struct {
	ASN  int64
	Name storage.Text
	// Apple's egress-ip-ranges.csv divides these blocks by city.
	blocks []netip.Prefix
}

// Relays are all of them.
var Relays = []Relay{
	{36183, "Akamai Technologies, Inc.", prefixes("172.224.0.0/15", "172.226.0.0/16", "2a02:26f7::/32")},
	{13335, "Cloudflare, Inc.", prefixes("104.28.0.0/16", "2606:54c0::/30", "2a09:bac2::/31")},
	{54113, "Fastly, Inc.", prefixes("140.248.0.0/16", "146.75.0.0/16", "2a04:4e41::/32")},
}

func prefixes(texts ...string) (blocks []netip.Prefix) {
	for _, text := range texts {
		blocks = append(blocks, netip.MustParsePrefix(text))
	}
	return blocks
}

// NameRelay gives an address in a relay's blocks its network, so that no ASN database is needed to know it.
func NameRelay(address netip.Addr, into *clicks.Network) {
	if isRelay(into.ASN) {
		return
	}
	for _, relay := range Relays {
		for _, block := range relay.blocks {
			if block.Contains(address) {
				into.ASN, into.ASOrg = new(relay.ASN), relay.Name
				return
			}
		}
	}
}

func isRelay(asn *int64) bool {
	for i := range Relays {
		if asn != nil && *asn == Relays[i].ASN {
			return true
		}
	}
	return false
}

// IsPrivateRelay reports whether a tap's address is one that the phone's apps do not have.
// The relay carries only Safari: another browser on these networks is on a VPN, as its apps are.
func IsPrivateRelay[T ~string](deviceType, browser T, asn *int64) bool {
	return isRelay(asn) && string(deviceType) == string(useragent.IOS) && browser == "Safari"
}

func (t *Tap) isRelayed() bool {
	return IsPrivateRelay(string(t.Agent.Class), t.Agent.Browser, t.Network.ASN)
}

// DependsOnOtherLinks reports whether a tap's answer turns on a page that another of
// the app's links shows. If one does, route the tap with WithPasteboard.
func (l *Link) DependsOnOtherLinks(t *Tap) bool {
	return l.App != nil && l.app.ReadClipboard == nil && !l.readsPasteboard && t.isRelayed()
}

// WithPasteboard returns the link as it is for an app that reads the pasteboard.
func (l *Link) WithPasteboard() *Link {
	reading := *l
	reading.readsPasteboard = true
	return &reading
}
