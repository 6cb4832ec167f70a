package dashboard_test

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"tapline/node"
	"tapline/node/frame/auth"
	"tapline/node/frame/ui"
	"tapline/node/operator"
	"tapline/storage"
	"tapline/storage/jobruns"
	"tapline/storage/reports"
	"tapline/testenv"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

var (
	benchTaps = flag.Int64("taps", 100_000, "taps in BenchmarkScreens")
	benchDays = flag.Int("days", 90, "the days that they are spread over")
)

// BenchmarkScreens runs at the worst minute of the day. The hourly job is about
// to add up yesterday, and the last 168 hours split off nearly a whole day too.
func BenchmarkScreens(b *testing.B) {
	node.TuneRuntime()
	n := nodetest.Start(b, "RATE_LIMIT_IP=0")
	now := time.Date(2030, 3, 13, 0, 6, 0, 0, time.UTC)
	n.SetClock(now)
	account := n.NewAccount("orchard")
	account.Owner.Post("apps", apitest.App).Want(http.StatusCreated)
	account.Owner.Post("links", `{"slug":"pears"}`).Want(http.StatusCreated)
	fillHistory(n, account.ID, storage.At(now.Truncate(24*time.Hour).AddDate(0, 0, 1-*benchDays)), storage.At(now))
	n.SetClock(now.Add(-59 * time.Minute))
	testenv.Must(n.Jobs.Run(b.Context(), operator.JobRequest{Request: jobruns.Request{Trigger: "rollups"}}))
	n.SetClock(now)
	timeScreens(b, n, account.ID)
}

func timeScreens(b *testing.B, n *nodetest.Node, accountID int64) {
	const overview = "overview?range=90d"
	owner := pagetest.Enter(b, n, auth.Recipient{Username: "orchard"})
	timeScreen := func(name, path string, before func()) {
		b.Run(name, func(b *testing.B) {
			var slowest time.Duration
			cpu := cpuTime()
			for b.Loop() {
				before()
				began := time.Now()
				owner.Get("/dashboard/orchard/" + path).Want(http.StatusOK)
				slowest = max(slowest, time.Since(began))
			}
			b.ReportMetric(float64((cpuTime()-cpu).Milliseconds())/float64(b.N), "cpu-ms/op")
			b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
		})
	}
	for _, screen := range [][2]string{
		{"overview 7d", "overview"}, {"overview 30d", "overview?range=30d"}, {"overview 90d", overview}, {"links", "links"},
		{"link", "links/link7/figures?range=90d"}, {"installs", "installs"}, {"quality", "overview/quality?range=90d"},
	} {
		timeScreen(screen[0], screen[1], func() {})
	}
	owner.Get("/dashboard/orchard/"+overview).Says(http.StatusOK, "<dt>Clicks<dd>"+ui.Count(*benchTaps))

	b.Run("taps alone", func(b *testing.B) { timeTaps(b, n) })
	for _, people := range []int{1, 8} {
		b.Run(fmt.Sprintf("taps beside %d overviews", people), func(b *testing.B) {
			ctx, stop := context.WithCancel(b.Context())
			var readers sync.WaitGroup
			for range people {
				reader := pagetest.Enter(b, n, auth.Recipient{Username: "orchard"})
				readers.Go(func() {
					for ctx.Err() == nil {
						reader.Get("/dashboard/orchard/" + overview)
					}
				})
			}
			timeTaps(b, n)
			stop()
			readers.Wait()
		})
	}

	for _, days := range []int{3, *benchDays} {
		n.Write(func(tx *storage.Tx) error {
			return reports.InvalidateRollups(tx, accountID, storage.At(n.Clock().AddDate(0, 0, -days)))
		})
		timeScreen(fmt.Sprintf("overview 90d after a claim %d days back", days), overview, func() {})
	}
	timeScreen("visitors 90d", overview+"&part=visitors", func() { n.Advance(16 * time.Minute) }) // past the life of the last count
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// timeTaps taps 200 times in each round, a few milliseconds apart.
func timeTaps(b *testing.B, n *nodetest.Node) {
	phone := n.Visitor().With("User-Agent", apitest.Android)
	var took []time.Duration
	for b.Loop() {
		for range 200 {
			time.Sleep(3 * time.Millisecond)
			began := time.Now()
			phone.Get("/r/orchard/pears").Want(http.StatusFound)
			took = append(took, time.Since(began))
		}
	}
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(took[len(took)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
}

// fillHistory stores taps on 1,000 links, an install for one tap in 51, and four events for each install.
func fillHistory(n *nodetest.Node, accountID int64, from, to storage.Time) {
	const numbers = `WITH RECURSIVE n(i) AS (SELECT ?2 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?3) `
	exec := func(sql string, args ...any) {
		n.Write(func(tx *storage.Tx) error { _, err := tx.Exec(sql, args...); return err })
	}
	taps := *benchTaps
	exec(numbers+`INSERT INTO links (seq, id, user_id, slug, kind, created_at, click_count)
		SELECT 100 + i, i, ?1, 'link' || i, 'permanent', 1, ?4 FROM n`, accountID, 0, 1000, taps/1000)
	for done := int64(0); done < taps; done += 50_000 {
		exec(numbers+`INSERT INTO clicks (id, user_id, clicked_at, link_seq, link_slug, link_kind, source, device_type, country, browser, os, lang,
				referrer, link_params, utm_campaign, utm_source, ip_hash, ua_raw)
			SELECT printf('%024d', i), ?1, ?4 + i * ?5 / ?6, 100 + i % 1000, 'link' || (i % 1000), 'permanent', 'web',
				json_array('ios', 'android', 'desktop', 'other') ->> (i % 1009 % 4), 'c' || (i % 61), 'b' || (i % 7), 'os' || (i % 11), 'l' || (i % 13),
				'https://site' || (i % 199) || '.example', json_object('campaign', 'campaign' || (i % 53)), 'utm' || (i % 47), 'source' || (i % 17),
				unhex(printf('%08x%08x', i / 2 * 2654435761 % 4294967296, i / 2)), printf('%060d', i)
			FROM n`, accountID, done, min(done+50_000, taps), from, to-from, taps)
		exec(`INSERT INTO app_installs (id, user_id, created_at, os, matched, matched_click_id, matched_link_seq, matched_slug, match_source,
				match_confidence, device_id, fraud_flags, match_details)
			SELECT id, user_id, clicked_at, device_type, 1, id, link_seq, link_slug, 'referrer', 'guaranteed', id,
				iif(seq % 50 = 0, '["emulator"]', NULL), json_object('click_id', printf('%01000d', seq))
			FROM clicks WHERE seq > ? AND seq % 51 = 0`, done)
	}
	exec(`INSERT INTO events (id, user_id, created_at, type, install_id, device_id, matched_link_seq, matched_click_id, transaction_type, revenue_base)
		SELECT i.id || kind.key, user_id, created_at, kind.value, i.id, device_id, matched_link_seq, matched_click_id,
			iif(kind.value = 'conversion', 'purchase', NULL), iif(kind.value = 'conversion', 4990000, NULL)
		FROM app_installs i CROSS JOIN json_each('["identify","lead","custom","conversion"]') kind`)
}
