package harness

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// On a machine that cannot keep up, calls fall behind instead of piling up.
const maxCallsInFlight = 64

// Calls is what became of steady calls.
type Calls struct {
	Times  []time.Duration // from when each was due to its end, sorted
	Failed int
}

// P99 is in milliseconds.
func (c Calls) P99() float64 { return c.Times[len(c.Times)*99/100].Seconds() * 1000 }

// Steadily calls try on a fixed schedule, until its result is called.
func Steadily(t testing.TB, perSecond int64, try func(i int64) (ok bool)) (stop func() Calls) {
	var (
		stopped atomic.Bool
		running sync.WaitGroup
		mu      sync.Mutex
		calls   Calls
	)
	inFlight := make(chan struct{}, maxCallsInFlight)
	running.Go(func() {
		for i, start := int64(0), time.Now(); !stopped.Load(); i++ {
			due := start.Add(time.Duration(i * int64(time.Second) / perSecond))
			time.Sleep(time.Until(due))
			inFlight <- struct{}{}
			running.Go(func() {
				defer func() { <-inFlight }()
				ok := try(i)
				mu.Lock()
				defer mu.Unlock()
				if calls.Times = append(calls.Times, time.Since(due)); !ok {
					calls.Failed++
				}
			})
		}
	})
	t.Cleanup(func() { stopped.Store(true) })
	return func() Calls {
		stopped.Store(true)
		running.Wait()
		slices.Sort(calls.Times)
		return calls
	}
}
