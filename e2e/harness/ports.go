package harness

import (
	"math/rand/v2"
	"net"
	"strconv"
	"testing"
)

// FreeAddress returns a loopback address that stays free for the test, even
// while its node is down. The port is below those that the kernel hands out,
// and holding its UDP twin keeps other tests away.
func FreeAddress(t testing.TB) string {
	t.Helper()
	for range 1000 {
		address := "127.0.0.1:" + strconv.Itoa(12000+rand.IntN(20000))
		claim, err := net.ListenPacket("udp", address)
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = claim.Close() })
		if probe, err := net.Listen("tcp", address); err == nil && probe.Close() == nil {
			return address
		}
	}
	t.Fatal("no port is free")
	return ""
}
