package apitest

import (
	"sync"
	"sync/atomic"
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

// Meanwhile calls each step over and over, in a goroutine of its own, until stop. Each is called at
// least once. A step must not end the test: it returns an error, which fails it and ends that loop.
func Meanwhile(t testing.TB, steps ...func() error) (stop func()) {
	var stopped atomic.Bool
	var running sync.WaitGroup
	for _, step := range steps {
		running.Go(func() {
			for last := false; !last; last = stopped.Load() {
				if err := step(); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	stop = func() {
		stopped.Store(true)
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}
