package cluster

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tapline/cluster/peer"
)

// survey asks every member how it is. It also asks the listed nodes that are
// not members, to report those that never can be.
func (c *Cluster) survey() (found []observed, refusals error) {
	state, running := &c.membership, c.consensus.Load()
	if term := running.CurrentTerm(); term != state.term {
		state.term, state.regions = term, map[string]string{}
		state.lastHeard, state.lastUnwell = map[string]time.Time{}, map[string]time.Time{}
	}
	// Surveys can come quicker than a far member learns of a commit.
	caughtUpAt := state.wasApplied
	if time.Since(state.sampled) >= surveyInterval {
		caughtUpAt, state.wasApplied, state.applied, state.sampled = state.applied, state.applied, c.db.Applied(), time.Now()
	}

	members, own := running.members(), c.identity.Load().Address
	list, err := c.cfg.Discovery.Peers(c.ctx)
	listIsWhole := err == nil && list.Settled && slices.Contains(list.Addresses, own)
	answers := map[string]greeting{}
	for _, g := range c.greet(c.ctx, append(c.otherAddresses(), own)) {
		answers[g.address] = g
		if errors.Is(g.err, peer.ErrRefused) {
			refusals = errors.Join(refusals, fmt.Errorf("%s: %w", g.address, g.err))
		}
	}
	for _, member := range members {
		g := answers[member.Address]
		answered := g.NodeID == member.ID
		if _, known := state.lastHeard[member.ID]; answered || !known {
			state.lastHeard[member.ID] = time.Now()
		}
		if answered {
			state.regions[member.ID] = g.Region
		}
		healthy := answered && g.LeaderID == c.nodeID && g.Applied >= caughtUpAt && !g.Stopping && !g.Troubled
		if _, known := state.lastUnwell[member.ID]; !healthy || g.ClockOff || !known {
			state.lastUnwell[member.ID] = time.Now()
		}
		found = append(found, observed{
			Member:    member,
			self:      member.ID == c.nodeID,
			healthy:   healthy,
			clockOff:  answered && g.ClockOff,
			steady:    time.Since(state.lastUnwell[member.ID]) >= steadyAfter,
			region:    state.regions[member.ID],
			preferred: c.prefers(state.regions[member.ID]),
			silent:    time.Since(state.lastHeard[member.ID]),
			replaced:  !answered && g.NodeID != "",
			unlisted:  listIsWhole && !slices.Contains(list.Addresses, member.Address),
		})
	}
	return found, refusals
}
