package sdkapi_test

import (
	"flag"
	"math/rand/v2"
	"net/netip"
	"slices"
	"sync"
	"testing"
	"time"

	"tapline/node/decisions/useragent"
	"tapline/node/ingest"
	"tapline/storage"
	"tapline/storage/clicks"
	"tapline/testenv/sdktest"
)

var storedClicks = flag.Int("clicks", 20_000, "clicks stored before BenchmarkVerdict measures")

// One tap in a hundred comes from this address, as from a carrier's gateway.
var crowded = netip.MustParseAddr("100.64.0.1")

// fill stores a day of phones' taps, and returns some of them.
func fill(w *sdktest.World) (sample []clicks.Tap) {
	random, start := rand.New(rand.NewPCG(1, 1)), w.Now().Add(-sdktest.Day)
	template := w.NewTap("x", 0, clicks.Tap{Lang: "de", AcceptLanguage: "de-DE,de;q=0.9,en;q=0.8"})
	agent := useragent.Parse("Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Mobile Safari/537.36")
	agent.AddHints(`"Pixel 8"`, `"15.0.0"`)
	agent.Describe(&template)

	const batch = 5000
	for first := 0; first < *storedClicks; first += batch {
		var appending sync.WaitGroup
		for i := first; i < min(first+batch, *storedClicks); i++ {
			tap, address := template, crowded
			if i%100 != 0 {
				address = netip.AddrFrom4([4]byte{10, byte(random.Int()), byte(random.Int()), byte(random.Int())})
			}
			tap.ClickedAt = start.Add(sdktest.Day / time.Duration(*storedClicks) * time.Duration(i))
			tap.ID, tap.Network = w.ClickIDs.New(w.ID, tap.ClickedAt), w.Visitors.Describe(address)
			tap.Country, tap.Region, tap.City, tap.ASOrg = "DE", "Bavaria", "Nuremberg", "Deutsche Telekom AG"
			if i%100 != 0 && random.IntN(*storedClicks) < 10_000 {
				sample = append(sample, tap)
			}
			appending.Go(func() {
				if err := ingest.Taps.Append(w.Outbox, &tap); err != nil {
					w.T.Error(err)
				}
			})
		}
		appending.Wait()
		w.Settle()
	}
	w.WantClicks(int64(*storedClicks))
	random.Shuffle(len(sample), func(i, j int) { sample[i], sample[j] = sample[j], sample[i] })
	return sample
}

// BenchmarkVerdict times a signed POST app-installs, from the request to the
// answer, with its commit. Give -benchtime a count of at most 2000x.
func BenchmarkVerdict(b *testing.B) {
	w := sdktest.NewWorld(b, sdktest.StartNode(b))
	const size = `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`
	empty := w.Count(size)
	sample := fill(w)
	bytesPerTap := float64(w.Count(size)-empty) / float64(*storedClicks)

	for _, kind := range []string{"referrer", "fingerprint", "crowded"} {
		b.Run(kind, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				if len(sample) == 0 {
					b.Fatal("too few taps for this many installs: lower -benchtime")
				}
				tap := sample[0]
				sample = sample[1:]
				report := object{"os": "android", "os_version": "15", "language": "de_DE", "device_model": "Pixel 8",
					"device_id": tap.ID, "install_attempt_id": tap.ID}
				switch kind {
				case "referrer":
					report["install_referrer"] = w.Referrer(tap)
				case "crowded":
					tap.IPRaw = storage.Text(crowded.String())
				}
				phone := w.SDK.With("X-Forwarded-For", string(tap.IPRaw))
				phone.T = b
				began := time.Now()
				verdict := phone.Post("app-installs", report)
				times = append(times, time.Since(began))
				if verdict.Want(200); kind == "referrer" {
					verdict.Has("matched", true)
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(bytesPerTap, "bytes/tap")
		})
	}
	b.Log(w.Count(`SELECT count(*) FROM app_installs WHERE matched`), "installs credited")
}
