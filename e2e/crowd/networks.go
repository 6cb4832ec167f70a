package crowd

import (
	"bytes"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"testing"

	"github.com/maxmind/mmdbwriter"
	"github.com/maxmind/mmdbwriter/mmdbtype"
)

// Network is a kind of address.
type Network string

// People are at one of the first four. The last two hide a tap's address from its install.
const (
	Home          Network = "home"
	OwnCarrier    Network = "carrier, own address"
	SharedCarrier Network = "carrier, shared address"
	Office        Network = "office"
	PrivateRelay  Network = "Private Relay"
	Changed       Network = "changed network"
)

// operator is an autonomous system. Its addresses are only ever written in a header.
type operator struct {
	asn    uint32
	name   string
	v4, v6 netip.Prefix
}

func newOperator(asn uint32, name, v4, v6 string) operator {
	return operator{asn, name, netip.MustParsePrefix(v4), netip.MustParsePrefix(v6)}
}

var (
	broadband = []operator{
		newOperator(64512, "Example Cable", "24.0.0.0/8", "2601::/20"),
		newOperator(64513, "Example Fibre", "71.0.0.0/8", "2603::/20"),
		newOperator(64514, "Example Telephone", "84.0.0.0/8", "2003::/20"),
	}
	carriers = []operator{
		newOperator(64520, "Example Mobile", "174.0.0.0/8", "2600:1000::/24"),
		newOperator(64521, "Example Wireless", "107.0.0.0/8", "2607:fb00::/24"),
	}
	business = []operator{newOperator(64530, "Example Business", "12.0.0.0/8", "2001:1800::/24")}
	// These carry Private Relay's traffic.
	relays = []operator{
		newOperator(36183, "Akamai Technologies, Inc.", "172.224.224.0/20", "2a02:26f7::/32"),
		newOperator(13335, "Cloudflare, Inc.", "104.28.32.0/20", "2a09:bac2::/32"),
	}
)

// place is where a request comes from.
type place struct {
	kind    Network
	address netip.Addr
}

func (p place) isCellular() bool { return p.kind == OwnCarrier || p.kind == SharedCarrier }

// line is what the devices behind one connection share: an IPv4 address, or an IPv6 /64.
func (p place) line() netip.Prefix {
	return netip.PrefixFrom(p.address, min(64, p.address.BitLen())).Masked()
}

// device is one device's place on the line. With IPv6 it has an address of its own.
func (p place) device(d dice) place { return place{p.kind, addressIn(d, p.line())} }

func newPlace(d dice, kind Network, operators []operator, ipv6 float64) place {
	o := anyOf(d, operators)
	if d.chance(ipv6) {
		return place{kind, addressIn(d, o.v6)}
	}
	return place{kind, addressIn(d, o.v4)}
}

func addressIn(d dice, prefix netip.Prefix) netip.Addr {
	octets := prefix.Addr().AsSlice()
	for i, mask := range net.CIDRMask(prefix.Bits(), prefix.Addr().BitLen()) {
		octets[i] |= byte(d.Uint32()) &^ mask
	}
	address, _ := netip.AddrFromSlice(octets) // it has the length of an address
	return address
}

// writeASNFile returns the path of a database that knows every operator.
func writeASNFile(t testing.TB) string {
	tree, err := mmdbwriter.New(mmdbwriter.Options{DatabaseType: "Crowd-ASN"})
	must(t, err)
	for _, operators := range [][]operator{broadband, carriers, business, relays} {
		for _, o := range operators {
			for _, prefix := range []netip.Prefix{o.v4, o.v6} {
				network := &net.IPNet{IP: prefix.Addr().AsSlice(), Mask: net.CIDRMask(prefix.Bits(), prefix.Addr().BitLen())}
				must(t, tree.Insert(network, mmdbtype.Map{
					"autonomous_system_number":       mmdbtype.Uint32(o.asn),
					"autonomous_system_organization": mmdbtype.String(o.name),
				}))
			}
		}
	}
	var file bytes.Buffer
	_, err = tree.WriteTo(&file)
	must(t, err)
	path := filepath.Join(t.TempDir(), "asn.mmdb")
	must(t, os.WriteFile(path, file.Bytes(), 0o600))
	return path
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
