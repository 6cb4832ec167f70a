package pixel

import (
	"strings"
	"testing"
)

func FuzzAnOriginIsRefusedOrSpelledOneWay(f *testing.F) {
	for _, text := range []string{" HTTPS://Shop.Example.com:443/", "http://bücher.de:", "http://[::1]:80", "https://*.a.b"} {
		f.Add(text)
	}
	f.Add("https://shop.example.com:4\xff:")
	f.Add("https://пример.рф:8443")
	f.Fuzz(func(t *testing.T, text string) {
		origin, ok := asBrowsersSend(text)
		if !ok || len(origin) > maxOrigin { // Punycode is longer than what was typed
			return
		}
		if again, ok := asBrowsersSend(origin); !ok || again != origin || strings.ContainsAny(origin, "*@?# ") {
			t.Errorf("it was accepted as %q, which is then %q, %t", origin, again, ok)
		}
	})
}
