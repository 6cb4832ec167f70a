// Package clock gives every node of a cluster the same time, whatever its own
// clock says. It does no I/O: the cluster brings it what the peers answer.
//
// Every clock is held as an offset from the process's monotonic time, which no
// one can set. So the agreed time runs on unmoved when the system's clock jumps.
package clock

import (
	"maps"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Tolerance is how far a clock may be from the agreed time before its node
	// is unfit. A smaller difference is only corrected.
	Tolerance = 10 * time.Second
	// A clock this close to the agreed time is used as it is.
	slack = 20 * time.Millisecond
	// The system's clock was set, or the machine slept, if its offset moves this far.
	jump = 250 * time.Millisecond
)

// Clock is safe for concurrent use.
type Clock struct {
	system func() time.Time
	origin time.Time

	// correct is the agreed offset, or nil while the system's clock is all there is.
	correct atomic.Pointer[time.Duration]

	mu       sync.Mutex
	own      time.Duration
	jumps    int
	readings map[string]reading // by node id, all taken since the last jump
	agreed   *time.Duration
	compared bool // with a quorum, since the start and the last jump
}

// New returns a clock that follows the system's until it hears of others.
func New(system func() time.Time) *Clock {
	c := &Clock{system: system, origin: time.Now(), readings: map[string]reading{}}
	c.own = c.systemOffset()
	return c
}

// Now is the cluster's time.
func (c *Clock) Now() time.Time {
	now, correct := c.system(), c.correct.Load()
	if correct == nil {
		return now
	}
	if agreed := c.steady().Add(*correct); now.Sub(agreed).Abs() > slack {
		return agreed
	}
	return now
}

// steady is the monotonic time, as a date that compares by its wall reading.
func (c *Clock) steady() time.Time { return c.origin.Round(0).Add(time.Since(c.origin)) }

func (c *Clock) systemOffset() time.Duration {
	for {
		before, now := c.steady(), c.system()
		if c.steady().Sub(before) < slack { // or the goroutine was paused in between
			return now.Sub(before)
		}
	}
}

// Jumps counts the times that the system's clock was found to have jumped.
func (c *Clock) Jumps() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.readSystem()
	return c.jumps
}

// readSystem forgets the peers after a jump: if the machine slept, it is the
// monotonic time that is wrong, and every reading with it. The caller holds mu.
func (c *Clock) readSystem() {
	own := c.systemOffset()
	if (own - c.own).Abs() > jump {
		c.jumps, c.compared = c.jumps+1, false
		clear(c.readings)
	}
	c.own = own
}

// Report is what a node tells its peers, in Unix microseconds. The previous
// release leaves it empty.
type Report struct {
	System int64
	Agreed int64 // 0 if the node has never known the cluster's time
}

// Report is this node's.
func (c *Clock) Report() Report {
	c.mu.Lock()
	defer c.mu.Unlock()
	report := Report{System: c.system().UnixMicro()}
	if c.agreed != nil {
		report.Agreed = c.steady().Add(*c.agreed).UnixMicro()
	}
	return report
}

// reading is a peer's report, as offsets that are right to within margin.
type reading struct {
	system, agreed *time.Duration
	margin         time.Duration
}

// Ask is called before a peer is asked for its report, and its result with the answer.
func (c *Clock) Ask() (answered func(node string, report Report)) {
	jumps, asked := c.Jumps(), c.steady()
	return func(node string, report Report) {
		margin := c.steady().Sub(asked) / 2
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.readSystem(); c.jumps != jumps {
			return
		}
		last := c.readings[node]
		// A slow answer must not move the time, so it stands for what was already
		// believed whenever the round trip can explain the difference.
		offset := func(micros int64, believed ...*time.Duration) *time.Duration {
			if micros == 0 {
				return nil
			}
			measured := time.UnixMicro(micros).Sub(asked.Add(margin))
			for _, b := range believed {
				if b != nil && (measured-*b).Abs() <= margin+time.Millisecond {
					return new(*b)
				}
			}
			return &measured
		}
		c.readings[node] = reading{offset(report.System, last.system, &c.own), offset(report.Agreed, last.agreed, c.agreed, &c.own), margin}
	}
}

// Keep forgets the peers for which answers returns false.
func (c *Clock) Keep(answers func(node string) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.readings, func(node string, _ reading) bool { return !answers(node) })
}
