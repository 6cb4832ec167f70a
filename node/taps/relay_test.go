package taps_test

import (
	"net/http"
	"strings"
	"testing"

	"tapline/testenv/apitest"
)

func TestAPrivateRelayTapGetsTheCopyingPageIfTheAppReadsThePasteboard(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.link("pears", object{})
	relayed := s.phone.With("X-Forwarded-For", "172.225.69.3")
	copies := func(visitor apitest.Client) bool {
		return strings.Contains(visitor.Get("/pears").Body, `data-page="tap_to_store"`)
	}
	want := func(when string, page bool) {
		t.Helper()
		reads := !strings.Contains(s.owner.Get("sdk-config").Body, `"read_clipboard_on_install":false`)
		if got := copies(relayed); got != page || reads != page {
			t.Errorf("%s: the page is %v and the SDK's read %v, want %v", when, got, reads, page)
		}
	}
	configure := func(settings object) { s.owner.Put("apps/"+s.app, settings).Want(http.StatusOK) }

	want("by default", false)
	s.wantRows(t, `SELECT CAST(asn AS TEXT) FROM clicks`, "36183")
	configure(object{"read_clipboard_on_install": true})
	want("when the app says so", true)
	for address, page := range map[string]bool{
		"104.28.57.247": true, "146.75.168.84": true, "2a02:26f7:da80:4000::1": true, "2a09:bac3:a7a7::7": true,
		"104.29.0.1": false, "203.0.113.9": false,
	} {
		if got := copies(s.phone.With("X-Forwarded-For", address)); got != page {
			t.Errorf("the page is %v for %s", got, address)
		}
	}
	relayed.With("User-Agent", apitest.IPhone+" Instagram 410.1").Get("/pears").Want(http.StatusFound)

	configure(object{"read_clipboard_on_install": nil})
	want("with no choice", false)
	s.link("poster", object{"ios_tap_to_store": true})
	want("once another link copies", true)
	configure(object{"read_clipboard_on_install": false, "mobile_interstitial": true})
	want("when the app refuses", false)
	configure(object{"read_clipboard_on_install": nil})
	want("in place of the interstitial", true)
}
