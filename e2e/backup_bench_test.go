package e2e

import (
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"tapline/e2e/harness"
	"tapline/testenv/fakes3"
)

var (
	backupLoadTime    = flag.Duration("backup.time", 10*time.Second, "how long BenchmarkBackupLag taps")
	backupLoadTappers = flag.Int("backup.tappers", 6, "how many clients tap, each up to 200 times a second")
)

// BenchmarkBackupLag measures how long a write that the primary holds takes to
// reach the bucket, under steady taps.
func BenchmarkBackupLag(b *testing.B) {
	for _, size := range []int{1, 3} {
		b.Run(fmt.Sprintf("nodes=%d", size), func(b *testing.B) {
			c := harness.Start(b, size, fakes3.Start(b).Env()...)
			c.Seed()
			primary := c.Primary()
			awaitBackup(b, primary)
			b.ResetTimer()
			load := harness.Tap(b, slices.Repeat(c.Nodes, *backupLoadTappers)[:*backupLoadTappers]...)

			type write struct {
				index uint64
				at    time.Time
			}
			var waiting []write
			var lags []time.Duration
			for end := time.Now().Add(*backupLoadTime); time.Now().Before(end) || len(waiting) > 0; time.Sleep(100 * time.Millisecond) {
				asked, status := time.Now(), primary.Status()
				if asked.Before(end) {
					waiting = append(waiting, write{status.AppliedIndex, asked})
				} else if asked.After(end.Add(time.Minute)) {
					b.Fatalf("the backup does not catch up: %+v", status.Backup)
				}
				for ; len(waiting) > 0 && waiting[0].index <= status.Backup.Index; waiting = waiting[1:] {
					lags = append(lags, time.Since(waiting[0].at))
				}
			}
			load.Stop()
			slices.Sort(lags)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(load.Answered.Load())/b.Elapsed().Seconds(), "taps/s")
			b.ReportMetric(lags[len(lags)/2].Seconds(), "median-lag-s")
			b.ReportMetric(lags[len(lags)-1].Seconds(), "worst-lag-s")
		})
	}
}
