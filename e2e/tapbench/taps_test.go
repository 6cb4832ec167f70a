// Package tapbench measures taps beside nginx, which answers a fixed 302 and
// writes its access log. It needs Linux, wrk and nginx:
//
//	go test ./e2e/tapbench -bench . -benchtime 1x -timeout 1h
package tapbench

import (
	"flag"
	"net/http"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"tapline/e2e/harness"
)

var (
	rounds       = flag.Int("rounds", 5, "how many times each server is loaded")
	roundLength  = flag.Duration("round", 10*time.Second, "how long each load lasts")
	storedClicks = flag.Int64("stored", 10_000_000, "how many clicks a full database holds")
)

// A node gives memory back once it has rested for one whole period of 30 s.
const rest = 65 * time.Second

func TestMain(m *testing.M) {
	if address := os.Getenv(bareAddress); address != "" {
		serveBare(address)
		return
	}
	harness.Main(m)
}

func BenchmarkRate(b *testing.B) {
	nginx, node := startNginx(b), startNode(b)
	idle, emptyBytes := node.MemoryMB("VmRSS"), databaseBytes(node)
	var ours, theirs, ratios []float64
	for range *rounds {
		reference, rate := runWrk(b, nginx).rate(), storedRate(b, node)
		b.Logf("nginx %.0f/s, Tapline %.0f/s", reference, rate)
		ours, theirs, ratios = append(ours, rate), append(theirs, reference), append(ratios, rate/reference)
	}
	b.ReportMetric(median(ours), "taps/s")
	b.ReportMetric(median(theirs), "nginx/s")
	b.ReportMetric(median(ratios), "of-nginx")
	b.ReportMetric(idle, "idle-MB")
	b.ReportMetric(node.MemoryMB("VmHWM"), "peak-MB")
	b.ReportMetric((databaseBytes(node)-emptyBytes)/float64(node.Count(`SELECT count(*) FROM clicks`)), "disk-B/tap")
}

func BenchmarkFullDatabase(b *testing.B) {
	full := startNode(b)
	storedRate(b, full)
	full.Stop()
	fillHistory(b, full, *storedClicks)
	started := time.Now()
	full.Start()
	full.Phone().Get(harness.LinkPath).Want(http.StatusFound)
	b.ReportMetric(time.Since(started).Seconds(), "start-s")
	full.AwaitCaughtUp()

	var ratios []float64
	for range *rounds {
		empty := startNode(b)
		reference := storedRate(b, empty)
		empty.Wipe()
		rate := storedRate(b, full)
		b.Logf("empty %.0f/s, full %.0f/s", reference, rate)
		ratios = append(ratios, rate/reference)
	}
	b.ReportMetric(median(ratios), "of-empty")
	b.ReportMetric(full.MemoryMB("VmHWM"), "peak-MB")
	time.Sleep(rest)
	b.ReportMetric(full.MemoryMB("VmRSS"), "rested-MB")
	b.ReportMetric(full.MemoryMB("RssAnon"), "rested-anonymous-MB")
}

func BenchmarkLatency(b *testing.B) {
	nginx, bare, node := startNginx(b), startBare(b), startNode(b)
	rate := storedRate(b, node) / 2
	var ours, theirs, floor []float64
	for range *rounds {
		theirs, floor = append(theirs, p99(b, nginx, rate)), append(floor, p99(b, bare, rate))
		ours = append(ours, p99(b, node.URL, rate))
		drain(b, node)
	}
	b.Logf("p99 in ms: nginx %.2f, bare net/http %.2f, Tapline %.2f", theirs, floor, ours)
	b.ReportMetric(rate, "taps/s")
	b.ReportMetric(median(ours), "p99-ms")
	b.ReportMetric(median(theirs), "nginx-p99-ms")
	b.ReportMetric(median(floor), "bare-p99-ms")
	b.ReportMetric(median(ours)/median(theirs), "times-nginx")
}

// Taps go to a replica, so each crosses to the primary and back to both replicas.
func BenchmarkPeerTraffic(b *testing.B) {
	c := harness.Start(b, 3, settings(b)...)
	seed(b, c.Nodes[0])
	c.Settle()
	primary := c.Primary()
	for _, entry := range []struct {
		unit string
		node *harness.Node
	}{{"B/tap/replica-at-primary", primary}, {"B/tap/replica-at-replica", c.Others(primary)[0]}} {
		before := c.Bytes.Load()
		taps := runWrk(b, entry.node.URL).Requests
		c.Settle()
		b.ReportMetric(float64(c.Bytes.Load()-before)/float64(taps)/2, entry.unit)
	}
	c.Verify()
}

// storedRate counts the time until the last tap is in the database, and checks
// that every answered tap is.
func storedRate(b *testing.B, node *harness.Node) float64 {
	const counted = `SELECT sum(click_count) FROM links`
	drain(b, node)
	lastSeq, before := node.Count(`SELECT coalesce(max(seq), 0) FROM clicks`), node.Count(counted)
	result := runWrk(b, node.URL)
	ended := time.Now()
	drain(b, node)
	result.Micros += time.Since(ended).Microseconds()

	stored := node.Count(`SELECT count(*) FROM clicks WHERE seq > ` + strconv.FormatInt(lastSeq, 10))
	// wrk does not count the requests that are in flight when it stops.
	if stored < result.Requests || stored > result.Requests+connections || node.Count(counted)-before != stored {
		b.Fatalf("%d taps were answered, %d stored and %d counted", result.Requests, stored, node.Count(counted)-before)
	}
	return result.rate()
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
