package visitor_test

import (
	"bytes"
	"net/http"
	"net/netip"
	"testing"

	"tapline/node/frame/visitor"
)

func TestOnlyATrustedProxyCanNameTheClient(t *testing.T) {
	for _, c := range []struct{ socket, forwardedFor, header, want string }{
		{"203.0.113.9:1", "198.51.100.1", "", "203.0.113.9"},
		{"203.0.113.9:1", "", "Client-Ip", "203.0.113.9"},
		{"10.0.0.1:1", "", "", "10.0.0.1"},
		{"10.0.0.1:1", "192.0.2.66, 198.51.100.1, 10.0.0.2", "", "198.51.100.1"},
		{"10.0.0.1:1", "198.51.100.1, nonsense", "", "10.0.0.1"},
		{"[::ffff:10.0.0.1]:1", "[2001:db8::1]:443", "", "2001:db8::1"},
		{"10.0.0.1:1", "198.51.100.1", "Client-Ip", "192.0.2.7"},
	} {
		resolver := visitor.Resolver{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}, Header: c.header}
		request := &http.Request{RemoteAddr: c.socket, Header: http.Header{"X-Forwarded-For": {c.forwardedFor}, "Client-Ip": {"192.0.2.7"}}}
		if got := resolver.Address(request).String(); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestAddressesAreHashedByNetwork(t *testing.T) {
	hash := func(salt, address string) []byte {
		network := (&visitor.Resolver{Salt: salt}).Describe(netip.MustParseAddr(address))
		if network.IPRaw != "" {
			t.Errorf("%s was kept", network.IPRaw)
		}
		return network.IPHash
	}
	if !bytes.Equal(hash("a", "2001:db8::1"), hash("a", "2001:db8::2")) {
		t.Error("one /64 has two hashes")
	}
	if bytes.Equal(hash("a", "2001:db8:0:1::1"), hash("a", "2001:db8::1")) || bytes.Equal(hash("a", "192.0.2.1"), hash("b", "192.0.2.1")) {
		t.Error("another network, or another salt, has the same hash")
	}
}
