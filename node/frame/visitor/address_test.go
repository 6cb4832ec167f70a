package visitor

import (
	"net/http"
	"net/netip"
	"testing"
)

func TestAVisitorCannotChooseAnAddress(t *testing.T) {
	r := &http.Request{RemoteAddr: "10.0.0.2:4000", Header: http.Header{"X-Forwarded-For": {"203.0.113.9, 198.51.100.7, 10.0.0.1"}}}
	for _, header := range []string{"X-Real-IP", "CF-Connecting-IP", "Fly-Client-IP"} {
		r.Header.Set(header, "203.0.113.9")
	}
	proxies := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for want, resolver := range map[string]*Resolver{
		"10.0.0.2":     {},
		"198.51.100.7": {TrustedProxies: proxies},
		"203.0.113.9":  {TrustedProxies: proxies, Header: "Fly-Client-IP"},
	} {
		if got := resolver.Address(r).String(); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}
