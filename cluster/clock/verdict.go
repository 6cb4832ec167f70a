package clock

import (
	"maps"
	"slices"
	"time"
)

// Cluster is the nodes among which the time is agreed.
type Cluster struct {
	Self   string
	Size   int      // its members, or 0 while this node knows of none
	Voters []string // their ids
}

// Verdict is how the clocks stand, as one node finds them.
type Verdict struct {
	// Offsets are how far each clock that was heard is ahead of the cluster's
	// time, by node id. In a dispute they are from this node's clock.
	Offsets map[string]time.Duration
	// Off are the nodes that are beyond Tolerance. In a dispute that is all of them.
	Off []string
	// Disputed means that clocks disagree, and nothing says which is right.
	Disputed bool
	// Known means that Now may stamp a write.
	Known bool
}

// IsOff reports whether a node should leave the lead to another.
func (v Verdict) IsOff(node string) bool { return slices.Contains(v.Off, node) }

// IsOutvoted reports whether a node's clock is off while another's is right.
func (v Verdict) IsOutvoted(node string) bool { return v.IsOff(node) && len(v.Off) < len(v.Offsets) }

// Judge settles the cluster's time on what has been heard so far. It is that of
// most clocks. Without such a majority the time that was last agreed runs on,
// so of two nodes the one whose clock moved is the wrong one.
func (c *Clock) Judge(cluster Cluster) Verdict {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.readSystem()
	heard := maps.Clone(c.readings)
	heard[cluster.Self] = reading{system: new(c.own), agreed: c.agreed}

	var clocks, earlier []time.Duration
	var voters int
	for node, r := range heard {
		if r.system != nil {
			clocks = append(clocks, *r.system)
		}
		if r.agreed != nil {
			earlier = append(earlier, *r.agreed)
		}
		if slices.Contains(cluster.Voters, node) {
			voters++
		}
	}
	quorum, alone := 2*voters > len(cluster.Voters), cluster.Size == 1 && len(heard) == 1
	silent := max(0, cluster.Size-len(heard))
	group := largestGroup(clocks)
	hasMajority := 2*len(group) > len(clocks)+silent || quorum && len(group) == len(clocks)
	hasHistory := len(earlier) > 0 && len(largestGroup(earlier)) == len(earlier)

	var verdict Verdict
	switch {
	case alone:
		c.agreed = new(c.own)
	case len(group) > 1 && hasMajority:
		if hasHistory && len(group)%2 == 0 {
			group = append(group, median(earlier)) // or losing a node would move the time
		}
		c.agreed = new(median(group))
	case hasHistory:
		c.agreed = new(median(earlier))
	default:
		verdict.Disputed = len(group) < len(clocks)
	}
	if alone {
		c.correct.Store(nil)
	} else {
		c.correct.Store(c.agreed)
	}
	c.compared = (c.compared || quorum) && !verdict.Disputed
	verdict.Known = c.compared
	c.measure(&verdict, heard)
	return verdict
}

// measure fills in each clock's distance. The caller holds mu.
func (c *Clock) measure(verdict *Verdict, heard map[string]reading) {
	from := c.own
	if c.agreed != nil && !verdict.Disputed {
		from = *c.agreed
	}
	verdict.Offsets = make(map[string]time.Duration, len(heard))
	for node, r := range heard {
		if r.system == nil {
			continue
		}
		verdict.Offsets[node] = *r.system - from
		if verdict.Disputed || verdict.Offsets[node].Abs() > Tolerance+r.margin {
			verdict.Off = append(verdict.Off, node)
		}
	}
	slices.Sort(verdict.Off)
}

// largestGroup returns the most offsets that lie within Tolerance of one of them.
func largestGroup(offsets []time.Duration) (largest []time.Duration) {
	offsets = slices.Sorted(slices.Values(offsets))
	for _, centre := range offsets {
		group := slices.DeleteFunc(slices.Clone(offsets), func(o time.Duration) bool { return (o - centre).Abs() > Tolerance })
		if len(group) > len(largest) {
			largest = group
		}
	}
	return largest
}

func median(offsets []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(offsets))[len(offsets)/2]
}
