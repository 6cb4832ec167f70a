package exports_test

import (
	"flag"
	"io"
	"net/http"
	"runtime"
	"testing"
	"time"
)

var exportRows = flag.Int("export-rows", 20_000, "the size of BenchmarkExport")

// BenchmarkExport reports the largest heap while a file is written and downloaded.
func BenchmarkExport(b *testing.B) {
	o := start(b, "EXPORT_STREAM_MAX_ROWS=0")
	o.plant(o.ID, "a", *exportRows)
	runtime.GC()
	done, peak := make(chan struct{}), make(chan uint64)
	go func() {
		var most uint64
		for stats := new(runtime.MemStats); ; most = max(most, stats.HeapAlloc) {
			select {
			case <-done:
				peak <- most
				return
			case <-time.After(20 * time.Millisecond):
				runtime.ReadMemStats(stats)
			}
		}
	}()
	for b.Loop() {
		job, download := o.export()
		request, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, o.URL+"/api/v1/"+download, nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			b.Fatal(err)
		}
		size, _ := io.Copy(io.Discard, response.Body)
		_ = response.Body.Close()
		b.ReportMetric(float64(size)/1e6, "file-MB")
		o.Owner.Delete(job).Has("bytes", size).Has("row_count", *exportRows)
	}
	close(done)
	b.ReportMetric(float64(<-peak)/1e6, "peak-heap-MB")
}
