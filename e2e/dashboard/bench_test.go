package dashboard_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"tapline/node"
	"tapline/node/frame/auth"
	"tapline/node/frame/ui"
	"tapline/storage"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
	"tapline/testenv/pagetest"
)

var (
	benchTaps = flag.Int64("taps", 100_000, "taps in BenchmarkScreens, with as many events and a twentieth as many installs")
	benchDays = flag.Int("days", 90, "the days that they are spread over")
	benchDir  = flag.String("keep", "", "a data directory to fill once, and use again")
)

var benchNow = time.Date(2030, 3, 13, 0, 6, 0, 0, time.UTC)

// BenchmarkScreens runs at the worst minute of the hour: the hourly job is about to run.
func BenchmarkScreens(b *testing.B) {
	node.TuneRuntime()
	n := nodetest.StartIn(b, cmp.Or(*benchDir, b.TempDir()), "RATE_LIMIT_IP=0")
	n.SetClock(benchNow.Add(-59 * time.Minute))
	if n.Count(`SELECT count(*) FROM users`) == 0 {
		account := n.NewAccount("orchard")
		account.Owner.Post("apps", apitest.App).Want(http.StatusCreated)
		account.Owner.Post("links", `{"slug":"pears"}`).Want(http.StatusCreated)
		history := benchHistory{n, account.ID, storage.At(benchNow.Truncate(24*time.Hour).AddDate(0, 0, 1-*benchDays)), storage.At(benchNow)}
		history.fill()
	}
	runHourlyAnHourAgo(b, n)
	n.SetClock(benchNow)
	timeScreens(b, n)
}

func runHourlyAnHourAgo(b *testing.B, n *nodetest.Node) {
	began, cpu, then := time.Now(), cpuTime(), benchNow.Add(-59*time.Minute)
	n.SetClock(then)
	blocks := n.RunJob("rollups").Counts["blocks"]
	b.Logf("the hourly run stored %d blocks in %s, and %s of CPU", blocks, time.Since(began), cpuTime()-cpu)
	// It would not have seen the last hour's rows.
	for table, at := range map[string]string{"clicks": "clicked_at", "app_installs": "created_at", "events": "created_at", "device_days": "created_at"} {
		n.Exec(`UPDATE block_marks SET seq = (SELECT seq FROM `+table+` WHERE `+at+` BETWEEN ?1 - 3600000 AND ?1 ORDER BY seq DESC LIMIT 1)
			WHERE table_name = ?2`, storage.At(then), table)
	}
}

var benchScreens = []string{
	"overview", "overview/breakdown", "overview/breakdown?by=campaign&event=events,payers,roas_d7", "overview/devices", "overview/quality", "overview/cohorts",
	"campaigns", "campaigns?campaign=campaign3", "links", "links/link7/figures", "links?sort=revenue",
	"installs", "installs?sort=link", "installs?flag=emulator", "customers",
}

func timeScreens(b *testing.B, n *nodetest.Node) {
	const overview = "overview?interval=90d"
	owner := pagetest.Enter(b, n, auth.Recipient{Username: "orchard"})
	timeScreen := func(name, path string, before func()) {
		b.Run(strings.ReplaceAll(name, "/", " "), func(b *testing.B) {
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
	timeEach := func(name, query string) {
		for _, screen := range benchScreens {
			path, own, _ := strings.Cut(screen, "?")
			timeScreen(name+" "+screen, path+"?"+strings.Trim(query+"&"+own, "&"), func() {})
		}
	}
	const local = "interval=90d&tz=Asia/Kolkata"
	timeEach("30d", "interval=30d")
	timeEach("90d", local)
	timeEach("filtered", local+"&device=ios&country=-C3")
	owner.Get("/dashboard/orchard/"+overview).Says(http.StatusOK, ui.Count(n.Count(`SELECT count(*) FROM clicks`)))
	changeOldDays(n)
	timeEach("changed", local+"&device=ios&country=-C3")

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

	timeScreen("by city overview", "overview?interval=7d&city=city7", func() {})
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
