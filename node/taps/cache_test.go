package taps_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tapline/testenv/apitest"
)

func TestTapsAndEditsOfTheirLinkAtOnce(t *testing.T) {
	t.Parallel()
	s := start(t, "RATE_LIMIT_IP=0")
	const shop = "https://shop.example/"
	s.link("sale", object{"fallback_url": shop + "0"})
	var answered, taps atomic.Int64 // the last edit that was answered, and the taps so far
	tap := func() error {
		oldest := answered.Load()
		answer, err := s.laptop.Try(t.Context(), http.MethodGet, "/sale", nil)
		if err != nil {
			return err
		}
		taps.Add(1)
		location := answer.Header.Get("Location")
		edit, err := strconv.ParseInt(strings.TrimPrefix(location, shop), 10, 64)
		if err != nil || edit < oldest {
			return fmt.Errorf("a tap after edit %d got %d, and led to %q", oldest, answer.Status, location)
		}
		return nil
	}

	stop := apitest.Meanwhile(t, tap, tap, tap, tap)
	for edit := int64(1); edit <= 25 && !t.Failed(); edit++ {
		s.owner.Put("links/sale", object{"fallback_url": fmt.Sprint(shop, edit)}).Want(http.StatusOK)
		answered.Store(edit)
		wantRedirect(t, s.laptop.Get("/sale"), fmt.Sprint(shop, edit))
		taps.Add(1)
	}
	stop()
	s.WantCount(taps.Load(), `SELECT count(*) FROM clicks`)
}

func TestAChangeReachesTheNextTap(t *testing.T) {
	t.Parallel()
	s := start(t)
	s.shop("sale")
	if cache := s.laptop.Get("/sale").Header.Get("Cache-Control"); cache != "no-store" {
		t.Errorf("Cache-Control: %s", cache)
	}
	s.owner.Put("links/sale", object{"fallback_url": "https://new.example/", "expires_at": s.Clock().Add(time.Hour).Format(time.RFC3339)}).Want(http.StatusOK)
	wantRedirect(t, s.laptop.Get("/sale"), "https://new.example/")
	s.Advance(2 * time.Hour)
	wantPage(t, s.laptop.With("Accept-Language", "ja, en;q=0.2, !, fr-CA;q=0.8").Get("/sale"), http.StatusGone,
		`<html lang="fr">`, "Ce lien a expiré")
	s.Exec(`UPDATE links SET disabled_at = 1`)
	wantPage(t, s.laptop.Get("/sale"), http.StatusGone, "This link is paused")
	s.wantRows(t, `SELECT link_slug FROM clicks`, "sale sale")
}
