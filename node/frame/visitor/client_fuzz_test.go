package visitor_test

import (
	"net/netip"
	"testing"
)

func FuzzNoHeaderOfAVisitorChangesItsAddress(f *testing.F) {
	f.Add("X-Forwarded-For: 198.51.100.1, 10.0.0.1; Cf-Connecting-Ip: 198.51.100.2")
	f.Add("X-Forwarded-For: [fe80::1%eth0]:80,,unknown; X-Real-Ip: ::ffff:10.0.0.1; Host: Links.Example.com.:443")
	f.Add("Fly-Client-Ip: 198.51.100.3; Forwarded: for=198.51.100.4; X-Forwarded-For: ::ffff:198.51.100.5")
	const proxy, phone = "10.0.0.1", "203.0.113.7"
	appending := deployment("https://links.example.com", "10.0.0.0/8", "")
	replacing := deployment("https://links.example.com", "10.0.0.0/8", "Fly-Client-Ip")
	f.Fuzz(func(t *testing.T, headers string) {
		direct, proxied := request(phone+":4000", headers), request(proxy+":4000", headers)
		proxied.Header.Add("X-Forwarded-For", phone)
		proxied.Header.Set("Fly-Client-Ip", phone)
		for i, address := range []netip.Addr{
			appending.Address(direct), replacing.Address(direct), appending.Address(proxied), replacing.Address(proxied),
		} {
			if address.String() != phone {
				t.Errorf("way %d gives the address %s", i, address)
			}
		}
		// A trusted proxy can name anyone, but each address has one spelling.
		if named := appending.Address(request(proxy, headers)); !named.IsValid() || named.Is4In6() || named.Zone() != "" {
			t.Errorf("the proxy named %s", named)
		}
	})
}
