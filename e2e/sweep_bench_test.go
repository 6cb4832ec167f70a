package e2e

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"tapline/e2e/harness"
	"tapline/storage/jobruns"
)

var (
	sweepRows     = flag.Int("sweep.rows", 100_000, "expired clicks in BenchmarkSweep")
	sweepNodes    = flag.Int("sweep.nodes", 1, "nodes in BenchmarkSweep")
	sweepTaps     = flag.Int64("sweep.taps", 1000, "taps a second in BenchmarkSweep")
	sweepInstalls = flag.Int64("sweep.installs", 20, "installs a second in BenchmarkSweep")
)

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
	taps := harness.Steadily(b, *sweepTaps, func(i int64) bool {
		answer, err := phone.With("X-Forwarded-For", from(i)).Try(context.Background(), http.MethodGet, harness.LinkPath, nil)
		return err == nil && answer.Status == http.StatusFound
	})
	installs := harness.Steadily(b, *sweepInstalls, func(i int64) bool {
		body := fmt.Sprintf(`{"install_attempt_id":"attempt-%08[1]d","device_id":"device-%08[1]d","os":"android","app_platform":"android"}`, i)
		answer, err := sdk.With("X-Forwarded-For", from(i)).Try(context.Background(), http.MethodPost, "app-installs", body)
		return err == nil && answer.Status < 300
	})
	var peak atomic.Int64
	before := primary.MemoryMB("RssAnon")
	memory := harness.Steadily(b, 10, func(int64) bool { peak.Store(max(peak.Load(), int64(primary.MemoryMB("RssAnon")))); return true })

	b.ResetTimer()
	run := harness.Run[jobruns.Run](primary, "jobs", "run", "sweep")
	b.StopTimer()
	elapsed := b.Elapsed()
	tapped, installed := taps(), installs()
	if memory(); tapped.Failed+installed.Failed > 0 {
		b.Errorf("%d taps and %d installs failed", tapped.Failed, installed.Failed)
	}

	c.Settle()
	c.WantCount(0, countExpired)
	c.WantCount(int64(len(tapped.Times)), `SELECT count(*) FROM clicks`)
	c.WantCount(int64(len(installed.Times)), `SELECT count(*) FROM app_installs`)
	b.ReportMetric(float64(*sweepRows)/run.Jobs[0].Duration().Seconds(), "rows/s")
	b.ReportMetric(float64(len(tapped.Times))/elapsed.Seconds(), "taps/s")
	b.ReportMetric(tapped.P99(), "tap-p99-ms")
	b.ReportMetric(installed.P99(), "install-p99-ms")
	b.ReportMetric(before, "start-MB")
	b.ReportMetric(float64(peak.Load()), "peak-MB")
}
