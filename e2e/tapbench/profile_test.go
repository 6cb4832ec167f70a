package tapbench

import (
	"flag"
	"net/http"
	"os"
	"runtime/pprof"
	"testing"

	"tapline/node"
	"tapline/testenv/apitest"
	"tapline/testenv/nodetest"
)

var profilePath = flag.String("profile", "", "where BenchmarkProfile writes a CPU profile of taps")

// The node runs inside the benchmark's process, where the profiler can see it.
func BenchmarkProfile(b *testing.B) {
	if *profilePath == "" {
		b.Skip("name a file with -profile")
	}
	node.TuneRuntime()
	n := nodetest.Start(b, settings(b)...)
	owner := n.NewAccount("orchard").Owner
	owner.Post("apps", apitest.App).Want(http.StatusCreated)
	createLinks(owner)
	file, err := os.Create(*profilePath)
	if err == nil {
		defer file.Close()
		err = pprof.StartCPUProfile(file)
	}
	if err != nil {
		b.Fatal(err)
	}
	defer pprof.StopCPUProfile()
	b.ReportMetric(float64(runWrk(b, n.URL).Requests), "taps")
	n.Settle()
}
