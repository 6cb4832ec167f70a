package visitor_test

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"tapline/node/frame/visitor"
	"tapline/storage"
)

// deployment takes its settings, and request its headers, as they are written.
func deployment(base, trusted, header string) *visitor.Resolver {
	parsed, _ := url.Parse(cmp.Or(base, "http://localhost:8787"))
	v := &visitor.Resolver{Base: *parsed, Header: header, StoreRaw: true}
	for _, prefix := range strings.Fields(trusted) {
		v.TrustedProxies = append(v.TrustedProxies, netip.MustParsePrefix(prefix))
	}
	return v
}

func request(peer, headers string) *http.Request {
	r := &http.Request{RemoteAddr: peer, ProtoMajor: 1, ProtoMinor: 1, Header: http.Header{}}
	for line := range strings.SplitSeq(headers, "; ") {
		if name, value, ok := strings.Cut(line, ": "); ok {
			r.Header.Add(name, value)
		}
	}
	r.Host = cmp.Or(r.Header.Get("Host"), "localhost:8787")
	return r
}

func TestWhichAddressesAreAProxys(t *testing.T) {
	const (
		phone, cdn, public = "203.0.113.7", "198.51.100.200", "https://links.example.com"
		local, xff         = "127.0.0.1", "X-Forwarded-For: "
	)
	plain, caddy, fly := deployment("", "", ""), deployment(public, "127.0.0.1/32", ""), deployment(public, "0.0.0.0/0", "Fly-Client-IP")
	for name, c := range map[string]struct {
		in                     *visitor.Resolver
		peer, headers, address string
		want                   visitor.Standing
	}{
		"development on loopback":     {plain, local, "", local, visitor.Own},
		"development over IPv6":       {plain, "::1", "Host: acme.localhost:8787", "::1", visitor.Own},
		"a phone on the same LAN":     {plain, "192.168.1.9", "Host: 192.168.1.5:8787", "192.168.1.9", visitor.Own},
		"a phone with no proxy":       {plain, phone, "Host: links.example.com", phone, visitor.Own},
		"an untrusted local proxy":    {plain, local, xff + phone, local, visitor.Proxy},
		"an untrusted private proxy":  {plain, "fd00::2", "Forwarded: for=" + phone, "fd00::2", visitor.Proxy},
		"an untrusted public proxy":   {plain, cdn, "CF-Connecting-IP: " + phone, cdn, visitor.Proxy},
		"a proxy that names a scheme": {plain, local, "X-Forwarded-Proto: https", local, visitor.Proxy},

		"a silent proxy that keeps the host": {plain, "172.17.0.1", "Host: links.example.com", "172.17.0.1", visitor.Proxy},
		"a silent proxy that ends TLS":       {deployment("https://links.test", "", ""), local, "", local, visitor.Proxy},
		"a silent proxy of a public name":    {deployment("http://acme.fly.dev", "", ""), "100.64.0.3", "", "100.64.0.3", visitor.Proxy},
		"a silent proxy that is trusted":     {caddy, local, "", local, visitor.Proxy},
		"a silent public one":                {deployment("", cdn+"/32", ""), cdn, "", cdn, visitor.Proxy},
		"a trusted one with another header":  {deployment("", "127.0.0.1/32", ""), local, "X-Real-IP: " + phone, local, visitor.Proxy},

		"a trusted proxy":             {caddy, local, xff + phone, phone, visitor.Own},
		"an office's proxy before it": {caddy, local, xff + "10.1.1.1, " + phone, phone, visitor.Own},
		"a private proxy before it": {deployment("", "127.0.0.1/32", ""), local, xff + phone + ", 10.0.0.5",
			"10.0.0.5", visitor.Proxy},
		"Docker's gateway before it":       {caddy, local, xff + "172.17.0.1", "172.17.0.1", visitor.Proxy},
		"a CDN or a liar before it":        {caddy, local, xff + phone + ", " + cdn, cdn, visitor.Doubtful},
		"a CDN whose header alone is kept": {caddy, local, xff + cdn + "; CF-Connecting-IP: " + phone, cdn, visitor.Doubtful},
		"only the outer of two trusted":    {deployment("", cdn+"/32", ""), local, xff + phone + ", " + cdn, local, visitor.Proxy},
		"both trusted": {deployment(public, "127.0.0.1/32 "+cdn+"/32", ""), local,
			xff + phone + ", " + cdn + "; CF-Connecting-IP: " + phone, phone, visitor.Own},

		"Fly": {fly, "172.16.0.2", "Fly-Client-IP: " + phone + "; " + xff + phone + ", 192.0.2.1", phone, visitor.Own},
		"Fly behind a CDN": {fly, "172.16.0.2",
			"Fly-Client-IP: " + cdn + "; " + xff + phone + ", " + cdn + ", 192.0.2.1", cdn, visitor.Doubtful},
		"Fly's private network": {fly, "fdaa::7", "Fly-Client-IP: " + phone, "fdaa::7", visitor.Proxy},
	} {
		r := request(c.peer, c.headers)
		if got := c.in.Client(r); got.Address.String() != c.address || got.Standing != c.want {
			t.Errorf("%s: %+v, want %s with standing %d", name, got, c.address, c.want)
		}
		if network := c.in.Network(r); (network.IPHash == nil && network.IPRaw == "") != (c.want == visitor.Proxy) {
			t.Errorf("%s: the network is %+v", name, network)
		}
	}
}

func TestNginxWithNoHeadersSetIsAProxy(t *testing.T) {
	for peer, v := range map[string]*visitor.Resolver{"127.0.0.1": deployment("", "", ""), "198.51.100.200": deployment("https://links.example.com", "", "")} {
		r := request(peer, "Host: 127.0.0.1:8787")
		if r.ProtoMinor = 0; v.Client(r).Standing != visitor.Proxy {
			t.Errorf("HTTP/1.0 from %s is taken for a visitor's", peer)
		}
	}
	r := request("127.0.0.1", "X-Forwarded-For: 203.0.113.7")
	if r.ProtoMinor = 0; deployment("", "127.0.0.1/32", "").Client(r).Standing != visitor.Own {
		t.Error("a trusted proxy is not believed over HTTP/1.0")
	}
}

func TestOnlyALocalProxyTellsCallersApart(t *testing.T) {
	v := deployment("", "", "")
	for peer, want := range map[string]netip.Addr{"10.0.0.2": netip.MustParseAddr("203.0.113.7"), "198.51.100.200": {}} {
		if got := v.Client(request(peer, "X-Forwarded-For: 192.0.2.1, 203.0.113.7")).Behind; got != want {
			t.Errorf("behind %s is %s, want %s", peer, got, want)
		}
	}
}

func TestAProxyIsReportedAndAStrangersHeaderIsNot(t *testing.T) {
	v, now := deployment("", "", ""), storage.At(time.Now())
	visit := func(times int, peer, headers string) string {
		for range times {
			v.Visit(request(peer, headers), now)
		}
		return v.Problem(now)
	}
	visit(20, "203.0.113.7", "")
	if got := visit(5, "198.51.100.200", "X-Forwarded-For: 192.0.2.1"); got != "" {
		t.Errorf("a stranger raised: %s", got)
	}
	if got := visit(20, "198.51.100.200", "X-Forwarded-For: 192.0.2.1"); !strings.Contains(got, "TRUSTED_PROXIES") || strings.Contains(got, "198.51") {
		t.Errorf("with most visits through a public proxy: %q", got)
	}
	visit(1, "10.0.0.2", "X-Forwarded-For: 192.0.2.1")
	if got := visit(50, "203.0.113.7", ""); !strings.Contains(got, "add 10.0.0.2 to TRUSTED_PROXIES") {
		t.Errorf("after one visit through a private proxy: %q", got)
	}
	if got := v.Problem(now.Add(25 * time.Hour)); got != "" {
		t.Errorf("a day later: %s", got)
	}
}
