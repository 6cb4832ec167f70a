package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"tapline/cluster/clock"
	"tapline/storage"
)

const (
	// A node waits this long for its peers' clocks before it serves.
	firstComparisonWait = 500 * time.Millisecond
	clockWatchInterval  = 100 * time.Millisecond
	// Clocks drift slowly, and a node whose clock jumps tells the others.
	comparisonInterval = 30 * time.Second
	// While a clock is off or a peer is away, the next answer may change the verdict.
	doubtInterval = time.Second
)

var errTimeUnknown = fmt.Errorf("%w: it does not know the cluster's time", storage.ErrNotPrimary)

// ClockIsOutvoted reports whether this node's clock is far from the time that
// other nodes keep.
func (c *Cluster) ClockIsOutvoted() bool { return c.judgeClocks().IsOutvoted(c.nodeID) }

func (c *Cluster) judgeClocks() clock.Verdict {
	members, known := c.Members(), clock.Cluster{Self: c.nodeID}
	for _, member := range members {
		if member.Voter {
			known.Voters = append(known.Voters, member.ID)
		}
	}
	if known.Size = len(members); len(members) == 0 && len(c.identity.Load().Peers) > 0 {
		known.Size = 1 + len(c.identity.Load().Peers) // raft has not started yet
	}
	return c.cfg.Clock.Judge(known)
}

// startComparingClocks gives the first comparison a moment, so that a node that
// starts with a wrong clock stamps even its first tap rightly.
func (c *Cluster) startComparingClocks() {
	compared := make(chan struct{})
	c.loops.Go(func() { c.monitorClocks(sync.OnceFunc(func() { close(compared) })) })
	sleep(c.ctx, firstComparisonWait, compared)
}

func (c *Cluster) monitorClocks(compared func()) {
	var (
		last     time.Time
		off      []string
		jumps    = -1 // a start is news too
		primary  *leader
		interval time.Duration
	)
	for ok := true; ok; ok = sleep(c.ctx, clockWatchInterval, c.leader.Load().reign.Done()) {
		jumped := c.cfg.Clock.Jumps() != jumps
		if !jumped && primary == c.leader.Load() && time.Since(last) < interval {
			continue
		}
		jumps, primary = c.cfg.Clock.Jumps(), c.leader.Load()
		answered := c.compareClocks(c.ctx)
		if compared(); jumped {
			for _, g := range answered {
				c.loops.Go(func() { c.askToCompare(g.address) })
			}
		}
		verdict := c.judgeClocks()
		if last, interval = time.Now(), comparisonInterval; !verdict.Known || len(verdict.Off) > 0 || len(answered) < len(c.Members())-1 {
			interval = doubtInterval
		}
		if !slices.Equal(off, verdict.Off) && c.ctx.Err() == nil {
			off = verdict.Off
			c.logClocks(verdict)
			poke(c.membership.changed)
		}
	}
}

// compareClocks returns the peers that answered. Every greeting is a comparison;
// this one also forgets those that did not.
func (c *Cluster) compareClocks(ctx context.Context) []greeting {
	answered := slices.DeleteFunc(c.greet(ctx, c.otherAddresses()), func(g greeting) bool { return !g.answered() })
	c.cfg.Clock.Keep(func(node string) bool {
		return slices.ContainsFunc(answered, func(g greeting) bool { return g.NodeID == node })
	})
	return answered
}

func (c *Cluster) askToCompare(address string) {
	ctx, cancel := context.WithTimeout(c.ctx, 2*helloTimeout)
	defer cancel()
	_, _ = c.calls.compare(ctx, address, none{}) // it compares by itself before long
}

func (c *Cluster) serveCompare(ctx context.Context, _ none) (none, error) {
	c.greet(ctx, c.otherAddresses())
	return none{}, nil
}

func (c *Cluster) logClocks(verdict clock.Verdict) {
	if len(verdict.Off) == 0 {
		c.log.Info("the nodes' clocks agree again")
	}
	for _, problem := range clockProblems(verdict) {
		c.log.Warn(problem)
	}
}

func clockProblems(verdict clock.Verdict) (problems []string) {
	if verdict.Disputed {
		var clocks []string
		for _, node := range verdict.Off {
			clocks = append(clocks, "node "+node+" is "+describeOffset(verdict.Offsets[node]))
		}
		return []string{"the nodes' clocks disagree and none has a majority, so nothing is written until one is set right: " +
			"against this node, " + strings.Join(clocks, ", ")}
	}
	for _, node := range verdict.Off {
		offset := describeOffset(verdict.Offsets[node])
		problems = append(problems, fmt.Sprintf("the clock of node %s is %s; set it right, as with NTP", node, offset))
	}
	return problems
}

func describeOffset(offset time.Duration) string {
	switch offset = offset.Round(time.Second); {
	case offset > 0:
		return offset.String() + " ahead"
	case offset < 0:
		return (-offset).String() + " behind"
	}
	return "on time"
}

// ClockInWords says how far off the member's clock is, such as "3h0m0s ahead".
func (m MemberStatus) ClockInWords() string {
	if m.ClockOffset == nil {
		return "unknown"
	}
	return describeOffset(time.Duration(*m.ClockOffset * float64(time.Second)))
}
