package apitest

import (
	"testing"
	"time"
)

// Long enough for a machine that is busy with other tests.
const patience = 90 * time.Second

// Eventually polls until done, and fails the test at a deadline.
func Eventually(t testing.TB, waitingFor string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; !done(); pause = min(2*pause, 100*time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", waitingFor)
		}
		time.Sleep(pause)
	}
}
