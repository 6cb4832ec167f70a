package e2e

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/storage/jobruns"
)

var (
	sweepRows     = flag.Int("sweep.rows", 100_000, "expired clicks in BenchmarkSweep")
	sweepNodes    = flag.Int("sweep.nodes", 1, "nodes in BenchmarkSweep")
	sweepTaps     = flag.Int64("sweep.taps", 1000, "taps a second in BenchmarkSweep")
	sweepInstalls = flag.Int64("sweep.installs", 20, "installs a second in BenchmarkSweep")
)

// On a machine that cannot keep up, calls fall behind instead of piling up.
const maxCallsInFlight = 64

// BenchmarkSweep sweeps expired clicks beside steady taps and installs at the
// primary. Run it with -benchtime=1x.
func BenchmarkSweep(b *testing.B) {
	c := harness.Start(b, *sweepNodes)
	account := c.Seed()
	plantExpiredClicks(b, c, *sweepRows)
	c.Settle()
	primary := c.Primary()
	harness.Run[jobruns.Run](primary, "jobs", "run", "rollups")

	phone, sdk := primary.Phone(), primary.Client(account.SDKKey)
	from := func(i int64) string { return fmt.Sprintf("100.%d.%d.%d", i>>16&63, i>>8&255, i&255) }
	taps := steadily(b, *sweepTaps, func(i int64) bool {
		answer, err := phone.With("X-Forwarded-For", from(i)).Try(context.Background(), http.MethodGet, harness.LinkPath, nil)
		return err == nil && answer.Status == http.StatusFound
	})
	installs := steadily(b, *sweepInstalls, func(i int64) bool {
		body := fmt.Sprintf(`{"install_attempt_id":"attempt-%08[1]d","device_id":"device-%08[1]d","os":"android","app_platform":"android"}`, i)
		answer, err := sdk.With("X-Forwarded-For", from(i)).Try(context.Background(), http.MethodPost, "app-installs", body)
		return err == nil && answer.Status < 300
	})
	var peak atomic.Int64
	before := primary.MemoryMB("RssAnon")
	memory := steadily(b, 10, func(int64) bool { peak.Store(max(peak.Load(), int64(primary.MemoryMB("RssAnon")))); return true })

	b.ResetTimer()
	run := harness.Run[jobruns.Run](primary, "jobs", "run", "sweep")
	b.StopTimer()
	elapsed := b.Elapsed()
	tapTimes, installTimes := taps(), installs()
	memory()

	c.Settle()
	c.WantCount(0, countExpired)
	c.WantCount(int64(len(tapTimes)), `SELECT count(*) FROM clicks`)
	c.WantCount(int64(len(installTimes)), `SELECT count(*) FROM app_installs`)
	p99 := func(times []time.Duration) float64 { return times[len(times)*99/100].Seconds() * 1000 }
	b.ReportMetric(float64(*sweepRows)/run.Jobs[0].Duration().Seconds(), "rows/s")
	b.ReportMetric(float64(len(tapTimes))/elapsed.Seconds(), "taps/s")
	b.ReportMetric(p99(tapTimes), "tap-p99-ms")
	b.ReportMetric(p99(installTimes), "install-p99-ms")
	b.ReportMetric(before, "start-MB")
	b.ReportMetric(float64(peak.Load()), "peak-MB")
}

// steadily calls try on a fixed schedule. Its result stops
// that, and returns the sorted times from when each call was due to its end.
func steadily(b *testing.B, perSecond int64, try func(i int64) (ok bool)) (stop func() []time.Duration) {
	var (
		stopped atomic.Bool
		calls   sync.WaitGroup
		mu      sync.Mutex
		times   []time.Duration
		failed  atomic.Int64
	)
	inFlight := make(chan struct{}, maxCallsInFlight)
	calls.Go(func() {
		for i, start := int64(0), time.Now(); !stopped.Load(); i++ {
			due := start.Add(time.Duration(i * int64(time.Second) / perSecond))
			time.Sleep(time.Until(due))
			inFlight <- struct{}{}
			calls.Go(func() {
				defer func() { <-inFlight }()
				if !try(i) {
					failed.Add(1)
				}
				mu.Lock()
				defer mu.Unlock()
				times = append(times, time.Since(due))
			})
		}
	})
	b.Cleanup(func() { stopped.Store(true) })
	return func() []time.Duration {
		stopped.Store(true)
		if calls.Wait(); failed.Load() > 0 {
			b.Errorf("%d of %d requests failed", failed.Load(), len(times))
		}
		slices.Sort(times)
		return times
	}
}
