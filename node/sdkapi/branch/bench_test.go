package branch_test

import (
	"fmt"
	"testing"

	"tapline/testenv/branchtest"
	"tapline/testenv/nodetest"
	"tapline/testenv/sdktest"
)

// BenchmarkBranch times one call after another over loopback, with the client's work and the disk's.
func BenchmarkBranch(b *testing.B) {
	n := nodetest.Start(b, "RATE_LIMIT_DEVICE=0", "RATE_LIMIT_IP=0", "RATE_LIMIT_ACCOUNT=0", "ROOT_DOMAIN=links.example")
	for _, c := range []struct {
		name string
		call func(s *scene, i int)
	}{
		{"install", func(s *scene, i int) { branchtest.Android(s.SDK, fmt.Sprint("phone-", i)).Launch() }},
		{"open", func(s *scene, _ int) { s.pixel.Launch() }},
		{"open by link", func(s *scene, _ int) { s.pixel.Open(s.link("x")) }},
		{"event", func(s *scene, i int) { s.pixel.Purchase(4.99, "EUR", fmt.Sprint("order-", i)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := newScene(sdktest.NewWorld(b, n))
			s.pixel.Identity = "ada"
			s.pixel.Launch()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				c.call(s, i)
			}
		})
	}
}
