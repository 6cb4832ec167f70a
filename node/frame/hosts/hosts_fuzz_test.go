package hosts

import (
	"net/url"
	"regexp"
	"strings"
	"testing"
)

func FuzzOnlyAnAccountsSubdomainNamesIt(f *testing.F) {
	for _, host := range []string{"Acme.Example.com.:443", "api.example.com", "a.b.example.com", "[::1]:80", ".example.com"} {
		f.Add(host)
	}
	h := &Hosts{Base: url.URL{Host: "api.example.com"}, Root: "example.com:8443", Web: "https://app.example.com/ui"}
	subdomain := regexp.MustCompile(`^([a-z0-9-]+)\.example\.com\.?(:\d*)?$`)
	f.Fuzz(func(t *testing.T, host string) {
		got, lower := h.Username(host), strings.ToLower(host)
		if got == "api" || got == "app" || got != "" && (!strings.Contains(lower, got+".example.com") || !h.IsOwn(host)) {
			t.Errorf("it names %q", got)
		}
		if parts := subdomain.FindStringSubmatch(lower); parts != nil && got != parts[1] && !h.IsService(host) {
			t.Errorf("it names %q, want %q", got, parts[1])
		}
	})
}
