// Package inflight bounds the memory that connections and requests hold. When
// it runs out, whoever has held the most for the longest is cut off.
package inflight

import (
	"cmp"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"time"

	"tapline/node/frame/refusal"
)

const (
	// A claim above this is large. Large ones queue, so that a burst is served in turn.
	largeBytes = 1 << 20
	// Among equals, a large claim cuts off only one that has been stalled for this long.
	grace = 2 * time.Second
	// How long a claim waits for room, and how often it looks for one to cut off.
	patience, recheck = 5 * time.Second, 100 * time.Millisecond
	// A claim that keeps the node waiting on its client counts this many times.
	stalledWeight = 8
)

// ErrBusy is a 503, after which the SDK keeps what it was sending.
var ErrBusy = refusal.New(http.StatusServiceUnavailable, "unavailable", "The node has no memory left for this request; try again shortly")

// Caller is who a claim counts against, as far as that is known yet.
type Caller struct {
	Network   netip.Prefix
	AccountID int64
}

// budget is so many bytes, which claims share.
type budget struct {
	limit int

	mu     sync.Mutex
	claims map[*claim]struct{} // those that hold something, and are not cut off
	live   int                 // what they hold
	used   int                 // that, and what the others have yet to give back
	first  *claim              // in the queue of large ones
	freed  chan struct{}       // not nil while someone waits; closed by a release
}

func newBudget(limit int) *budget { return &budget{limit: limit, claims: map[*claim]struct{}{}} }

// claim is one connection's part of a budget, whose lock guards it.
type claim struct {
	*budget
	conn *Conn

	held   int
	since  time.Time
	waited time.Duration // for what it is adding now
	cutOff bool
}

// take adds memory that is about to be used, and queues for it if the claim is large.
func (c *claim) take(bytes int) error { return c.add(bytes, true) }

// own adds memory that is in use already, which would go uncounted in a queue.
func (c *claim) own(bytes int) error { return c.add(bytes, false) }

// add counts one claim as a part of the budget at most, so that the largest request can always pass.
func (c *claim) add(bytes int, mayQueue bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held == 0 {
		c.since = time.Now()
	}
	bytes, c.waited = min(bytes, c.limit*2/5-c.held), 0
	queues := mayQueue && c.held+bytes > largeBytes
	if c.tryAdd(bytes, queues) {
		return nil
	}
	defer c.conn.stalled.Store(c.conn.stalled.Swap(true)) // so that it can be cut off in turn
	for c.conn.ctx.Err() == nil && c.waited < patience {
		if c.awaitRelease(); c.tryAdd(bytes, queues) {
			return nil
		}
	}
	return ErrBusy
}

func (c *claim) tryAdd(bytes int, queues bool) bool {
	if c.cutOff || bytes == 0 {
		return !c.cutOff
	}
	room := c.limit
	if queues {
		room = c.roomInQueue(bytes)
	}
	if c.live+bytes > room {
		c.makeRoom(bytes, room, queues)
	}
	// Those that are cut off need a moment to end, which nobody should wait for.
	if c.cutOff || c.live+bytes > room || c.used+bytes > room+c.limit/4 {
		return false
	}
	if c.held == 0 {
		c.claims[c] = struct{}{}
	}
	c.held, c.live, c.used = c.held+bytes, c.live+bytes, c.used+bytes
	return true
}

// roomInQueue is how full a large claim may make the budget. They stop at half, and
// one of them goes on, or all could be left holding a part of what they need.
func (c *claim) roomInQueue(bytes int) int {
	if c.first == nil && c.live+bytes > c.limit/2 {
		c.first = c
	}
	if c.first == c {
		return c.limit
	}
	return c.limit / 2
}

// awaitRelease adds nothing to the claim's age, since the wait is not its client's doing.
func (c *claim) awaitRelease() {
	if c.freed == nil {
		c.freed = make(chan struct{})
	}
	freed, began := c.freed, time.Now()
	c.mu.Unlock()
	select {
	case <-freed:
	case <-c.conn.ctx.Done(): // it has only a moment to send its refusal
	case <-time.After(recheck):
	}
	c.mu.Lock()
	waited := time.Since(began)
	c.since, c.waited = c.since.Add(waited), c.waited+waited
}

// keep gives back all but so many bytes, whose age starts again.
func (c *claim) keep(bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	released := max(c.held-bytes, 0)
	c.held, c.used, c.since = c.held-released, c.used-released, time.Now()
	if !c.cutOff {
		c.live -= released
	}
	if c.held == 0 {
		delete(c.claims, c)
	}
	if c.first == c && c.held <= largeBytes {
		c.first = nil
	}
	if c.freed != nil && released > 0 {
		close(c.freed)
		c.freed = nil
	}
}

// makeRoom cuts off the worst claims, which may be this one. Size and age tell a
// hog from the others even when all share an address, and the caller's total
// does when they do not. Size counts twice, which spares a bare connection. A
// caller with half of the budget goes first, or its many small claims would end
// everyone's large ones.
func (c *claim) makeRoom(bytes, room int, queues bool) {
	type candidate struct {
		*claim
		halves int // of the budget, that its caller holds
		blame  float64
	}
	byCaller := map[Caller]int{}
	for other := range c.claims {
		byCaller[other.conn.caller()] += other.held
	}
	own := byCaller[c.conn.caller()] + bytes
	stuck := c == c.first && c.waited >= grace // behind others that wait, and so never age
	now, candidates := time.Now(), make([]candidate, 0, len(c.claims))
	for other := range c.claims {
		age, stalled, total := now.Sub(other.since), other.conn.stalled.Load(), byCaller[other.conn.caller()]
		isEqual := total-other.held <= 2*own
		if queues && (other == c || !stalled || isEqual && age < grace && !stuck) {
			continue
		}
		blame := float64(total) * float64(other.held) * float64(other.held) * float64(age+time.Millisecond)
		if stalled {
			blame *= stalledWeight
		}
		candidates = append(candidates, candidate{other, 2 * total / c.limit, blame})
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.halves, a.halves), cmp.Compare(b.blame, a.blame))
	})
	// A little more is freed, so that a flood does not sort for every connection.
	for _, worst := range candidates {
		if c.cutOff || c.live+bytes <= room-c.limit/32 {
			break
		}
		worst.cutOff, c.live = true, c.live-worst.held
		delete(c.claims, worst.claim)
		worst.conn.cutOff()
	}
}
