// Package neighbours measures what one caller's worst load costs everyone else
// on the node. Run it on Linux:
//
//	go test ./e2e/neighbours -bench . -benchtime 1x -timeout 30m
package neighbours

import (
	"flag"
	"testing"
	"time"

	"tapline/e2e/harness"
)

var (
	scale       = flag.Float64("neighbours.scale", 1, "multiplies the size of every load")
	binary      = flag.String("neighbours.binary", "", "the absolute path of another tapline to measure")
	tapRate     = flag.Int64("neighbours.taps", 200, "the quiet account's taps a second")
	installRate = flag.Int64("neighbours.installs", 50, "its installs a second")
	shortest    = flag.Duration("neighbours.shortest", 3*time.Second, "the least time that a load is measured for")
	patience    = flag.Duration("neighbours.patience", 3*time.Minute, "how long a call, or the work that a load leaves, may take")
)

func TestMain(m *testing.M) { harness.Main(m) }

// load is something that the account noisy, or a stranger, does.
type load struct {
	name    string
	env     []string
	prepare func(*site) // not measured, and followed by a restart
	run     func(*site)
	// left counts the rows that the load should have changed and has not.
	left string
}

func scaled(size int) int { return max(1, int(float64(size)**scale)) }

// BenchmarkBeside runs each load on a node of its own, while the account orchard
// taps and installs at a steady rate. The first has no load.
func BenchmarkBeside(b *testing.B) {
	for _, l := range loads {
		b.Run(l.name, func(b *testing.B) { measure(b, l) })
	}
}

func measure(b *testing.B, l load) {
	s := newSite(b, l.env)
	if l.prepare != nil {
		l.prepare(s)
		s.drain()
	}
	s.restart("")
	s.accepted.Store(0)
	s.refused.Store(0)
	before, stored, read := s.scrape(), s.storedMB(), s.readMB()

	stopQuiet := s.startQuiet()
	b.ResetTimer()
	rest := time.After(*shortest)
	if l.run != nil {
		l.run(s)
	}
	s.drain()
	b.StopTimer()
	<-rest
	quiet := stopQuiet()
	taps, installs := quiet.Taps, quiet.Installs
	s.drain()

	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds(), "load-s")
	b.ReportMetric(float64(s.accepted.Load()), "load-accepted")
	b.ReportMetric(float64(s.refused.Load()), "load-refused")
	b.ReportMetric(s.MemoryMB("VmHWM"), "peak-MB")
	b.ReportMetric(s.readMB()-read, "read-MB")
	b.ReportMetric(s.storedMB()-stored, "stored-MB")
	b.ReportMetric(installs.P99(), "install-p99-ms")
	b.ReportMetric(float64(quiet.Unavailable), "503s")
	b.ReportMetric(float64(int64(taps.Failed+installs.Failed)-quiet.Unavailable), "other-failures")
	if function, bound := s.scrape().longestOnWriter(before); function != "" {
		b.ReportMetric(bound*1000, "writer-under-ms")
		b.Logf("longest on the writer: %s", function)
	}
	for unit, value := range s.figures {
		b.ReportMetric(value, unit)
	}

	answered := int64(len(taps.Times) - taps.Failed)
	counted := s.Count(`SELECT count(*) FROM clicks WHERE user_id = (SELECT id FROM users WHERE username = 'orchard')`)
	b.ReportMetric(float64(answered), "taps-answered")
	b.ReportMetric(float64(counted), "taps-stored")
	if counted < answered {
		b.Errorf("%d taps of %d are stored", counted, answered)
	}
	if l.left != "" && s.refused.Load() == 0 {
		if left := s.Count(l.left); left > 0 {
			b.Errorf("the load was accepted, and left %d rows as they were", left)
		}
	}
}
