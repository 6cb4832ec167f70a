package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"tapline/e2e/harness"
)

var distanceTaps = flag.Int("distance-taps", 2000, "taps in each round of BenchmarkTapAtAFarReplica")

var roundTrips = []time.Duration{0, 150 * time.Millisecond, 300 * time.Millisecond}

// The distances alternate, so that a busy moment weighs on all of them.
func BenchmarkTapAtAFarReplica(b *testing.B) {
	c := harness.Start(b, 3)
	c.Seed()
	phone := c.Others(c.Primary())[0].Phone()
	took := map[time.Duration][]time.Duration{}
	for b.Loop() {
		for _, roundTrip := range roundTrips {
			c.SetRoundTrip(roundTrip)
			for range *distanceTaps {
				started := time.Now()
				phone.Get(harness.LinkPath).Want(http.StatusFound)
				took[roundTrip] = append(took[roundTrip], time.Since(started))
				time.Sleep(time.Millisecond) // a round spans many deliveries
			}
			c.Settle()
		}
	}
	for roundTrip, times := range took {
		for _, percent := range []int{50, 99} {
			b.ReportMetric(float64(percentileOf(times, percent).Microseconds()), fmt.Sprintf("p%d-µs@%s", percent, roundTrip))
		}
	}
	c.WantCount(int64(len(roundTrips)*len(took[0])), `SELECT count(*) FROM clicks`)
}

// Each round runs from kill -9 of the primary to a write that a survivor acknowledges.
func BenchmarkWritesResumeAfterThePrimaryDies(b *testing.B) {
	for _, roundTrip := range roundTrips {
		b.Run(roundTrip.String(), func(b *testing.B) {
			c := harness.Start(b, 3)
			account := c.Seed()
			c.SetRoundTrip(roundTrip)
			load := harness.Tap(b, c.Nodes...)
			var took []time.Duration
			for b.Loop() {
				load.Await(300)
				primary := c.Primary()
				primary.Kill()
				killed := time.Now()
				c.Others(primary)[0].Client(account.APIKey).Post("links", fmt.Sprintf(`{"slug":"link%d"}`, len(took))).
					Want(http.StatusCreated)
				took = append(took, time.Since(killed))
				primary.Start()
				primary.AwaitCaughtUp()
			}
			b.ReportMetric(percentileOf(took, 50).Seconds(), "median-s")
			b.ReportMetric(slices.Max(took).Seconds(), "worst-s")
			load.WantStored(c)
		})
	}
}

func percentileOf(times []time.Duration, percent int) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)*percent/100]
}
