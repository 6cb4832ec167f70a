package taps_test

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tapline/storage"
	"tapline/testenv"
	"tapline/testenv/apitest"
)

const storedText = `coalesce(octet_length(utm_source), 0) + coalesce(octet_length(utm_medium), 0) + coalesce(octet_length(utm_campaign), 0) +
	coalesce(octet_length(utm_term), 0) + coalesce(octet_length(utm_content), 0) + coalesce(octet_length(link_params), 0)`

func longValues(value string, keys ...string) (query string) {
	for _, key := range keys {
		query += "&" + key + "=" + value
	}
	return query
}

func TestALongQueryIsForwardedWholeAndStoredInPart(t *testing.T) {
	s := start(t)
	s.link("spring", object{"fallback_url": "https://shop.example/", "forward_query": true, "utm_term": strings.Repeat("語", 255)})
	query := "utm_source=flyer&utm_medium=" + strings.Repeat("m", 2048) + "&q=" + strings.Repeat("%00", 660)
	wantRedirect(t, s.laptop.Get("/spring?"+query+"&utm_term=a"), "https://shop.example/?"+query+"&utm_term=a")
	s.wantRows(t, `SELECT utm_source || length(utm_medium) || (length(forwarded_query) < 4700) FROM clicks`, "flyer10241")

	s.laptop.Get("/spring?utm_source=mail" + longValues(strings.Repeat("%F0%9F%8D%90", 300),
		"utm_medium", "utm_campaign", "utm_content", "dec_label", "dec_campaign", "dec_adgroup", "dec_creative",
		"dec_tracker")).Want(http.StatusFound)
	// The link's own value is beside the visitor's 2,048 bytes.
	s.wantRows(t, `SELECT length(utm_term) || ' ' || (`+storedText+` BETWEEN 2700 AND 2900) FROM clicks WHERE utm_source = 'mail'`, "255 1")
}

func TestAnAddressThatFloodsWithLongTapsIsCountedInBrief(t *testing.T) {
	s := start(t, "RATE_LIMIT_MB=1") // 16 KiB for an address
	s.SetClock(s.Clock().Truncate(time.Minute).Add(time.Minute))
	s.link("spring", object{"fallback_url": "https://shop.example/", "forward_query": true})
	query := "utm_source=flyer" + longValues(strings.Repeat("x", 1000), "utm_term", "utm_content")
	for _, address := range append(slices.Repeat([]string{"192.0.2.1"}, 8), "192.0.2.2") {
		wantRedirect(t, s.laptop.With("X-Forwarded-For", address).Get("/spring?"+query), "https://shop.example/?"+query)
	}
	s.wantRows(t, `SELECT CASE WHEN forwarded_query IS NULL THEN `+storedText+` ELSE 'whole' END || '' FROM clicks WHERE utm_source = 'flyer' ORDER BY seq`,
		"whole whole whole whole whole 512 512 512 whole")
}

func TestLinksWithCostlyURLsCannotFillTheMemory(t *testing.T) {
	testenv.SlowLogic(t, "stores megabytes")
	s := start(t)
	heap := func() uint64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	before, url := heap(), "https://shop.example/?"+strings.Repeat("a&", 4000)
	for range 4 {
		var list []object
		for range 100 {
			list = append(list, object{"slug": storage.NewID(), "fallback_url": url})
		}
		s.owner.Post("links/bulk", object{"links": list}).Has("errors", "[]")
		for _, link := range list {
			wantRedirect(t, s.laptop.Get(fmt.Sprint("/", link["slug"])), url)
		}
	}
	// Prepared, they take 90 MB.
	if grown := int64(heap()-before) >> 20; grown > 65 {
		t.Errorf("the heap grew by %d MB", grown)
	}
}

// occupy starts more endless reads than the node has readers, and returns once some have begun.
func (s site) occupy(t *testing.T, lane storage.Lane, accountID int64) {
	ctx, stop := context.WithCancel(lane.For(t.Context(), accountID))
	var all sync.WaitGroup
	t.Cleanup(func() { stop(); all.Wait() })
	begun := make(chan struct{}, 64)
	for range cap(begun) {
		all.Go(func() {
			_ = s.DB.View(ctx, func(storage.Querier) error { begun <- struct{}{}; <-ctx.Done(); return nil })
		})
	}
	apitest.Eventually(t, "the reads to begin", func() bool { return len(begun) >= 4 })
}

func TestSlowReadsLeaveTapsInstallsAndOtherAccountsTheirReaders(t *testing.T) {
	s := start(t)
	s.shop("spring")
	hog := s.NewAccount("hog")
	s.occupy(t, storage.Owners, hog.ID)
	s.occupy(t, storage.Apps, hog.ID)
	s.occupy(t, storage.Reports, 0)
	s.owner.Get("links").Want(http.StatusOK)

	s.occupy(t, storage.Owners, 0)
	s.owner.Post("app-installs", object{"device_id": "phone"}).Want(http.StatusOK)

	s.occupy(t, storage.Upkeep, 0)
	s.occupy(t, storage.Apps, 0)
	wantRedirect(t, s.laptop.Get("/spring"), "https://shop.example/spring")
}
