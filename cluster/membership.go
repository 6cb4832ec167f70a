package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hashicorp/raft"

	"tapline/cluster/peer"
	"tapline/storage"
)

const (
	surveyInterval = time.Second
	// While a node joins, its next step is moments away.
	joinInterval = 100 * time.Millisecond
)

// membership is the state of monitorMembership, which alone touches it.
type membership struct {
	changed    chan struct{}
	term       uint64
	lastHeard  map[string]time.Time
	wasApplied uint64 // the primary's index at the previous survey
}

type joinRequest struct{ NodeID, Address string }

func (c *Cluster) monitorMembership() {
	hurryUntil := time.Now().Add(5 * time.Second)
	for {
		var err error
		if c.IsPrimary() {
			err = c.reconcile()
		} else {
			err = c.askForPlace()
		}
		c.report("membership", "the cluster's membership is not as it should be", err)
		interval := surveyInterval
		if time.Now().Before(hurryUntil) {
			interval = joinInterval
		}
		select {
		case <-c.membership.changed:
			hurryUntil = time.Now().Add(2 * time.Second)
		case <-time.After(interval):
		case <-c.ctx.Done():
			return
		}
	}
}

// askForPlace covers every way in which the primary may not be calling this
// node: it is new, it was dropped while away, or its address changed.
func (c *Cluster) askForPlace() error {
	if c.leader.Load().id != "" && c.isListedMember() {
		return nil
	}
	request := joinRequest{c.nodeID, c.identity.Load().Address}
	var refusals error
	for _, g := range c.greet(c.ctx, c.otherAddresses()) {
		if errors.Is(g.err, peer.ErrRefused) {
			refusals = errors.Join(refusals, fmt.Errorf("%s: %w", g.address, g.err))
		} else if g.err == nil && g.LeaderID == g.NodeID {
			ctx, cancel := context.WithTimeout(c.ctx, rpcTimeout)
			_, err := c.calls.join.remote(ctx, g.address, request)
			cancel()
			return err
		}
	}
	return refusals
}

func (c *Cluster) isListedMember() bool {
	return slices.ContainsFunc(c.Members(), func(m Member) bool {
		return m.ID == c.nodeID && m.Address == c.identity.Load().Address
	})
}

// serveJoin adds a replica. For a known member it changes only the address.
func (c *Cluster) serveJoin(ctx context.Context, r joinRequest) (none, error) {
	running := c.consensus.Load()
	if slices.ContainsFunc(running.members(), func(m Member) bool { return m.ID == r.NodeID && m.Address == r.Address }) {
		return none{}, nil
	}
	if r.NodeID != c.nodeID && c.identity.Load().Address == noAddress {
		return none{}, errors.New("the primary does not know its own address: list it in its PEERS, or set ADVERTISE_ADDR there")
	}
	if err := await(ctx, running.AddNonvoter(raft.ServerID(r.NodeID), peer.RaftAddress(r.NodeID, r.Address), 0, rpcTimeout)); err != nil {
		return none{}, fmt.Errorf("%w: %w", storage.ErrUnavailable, err)
	}
	c.log.Info("a member joined", "node_id", r.NodeID, "address", r.Address)
	poke(c.membership.changed)
	return none{}, nil
}

// reconcile makes at most one change, on the primary.
func (c *Cluster) reconcile() error {
	if _, err := c.serveJoin(c.ctx, joinRequest{c.nodeID, c.identity.Load().Address}); err != nil {
		return err
	}
	members, refusals := c.survey()
	next, member := plan(members, c.cfg.Voters)
	running, id := c.consensus.Load(), raft.ServerID(member.ID)
	var change raft.Future
	switch next {
	case stay:
		return refusals
	case promote:
		change = running.AddVoter(id, peer.RaftAddress(member.ID, member.Address), 0, rpcTimeout)
	case demote:
		change = running.DemoteVoter(id, 0, rpcTimeout)
	case remove:
		change = running.RemoveServer(id, 0, rpcTimeout)
	}
	if err := await(c.ctx, change); err != nil {
		return fmt.Errorf("%s %s: %w", next, member.ID, err)
	}
	c.log.Info("changed the membership", "action", next.String(), "node_id", member.ID)
	poke(c.membership.changed)
	return refusals
}

// survey asks every member how it is. It also asks the listed nodes that are
// not members, to report those that never can be.
func (c *Cluster) survey() (found []observed, refusals error) {
	state, running := &c.membership, c.consensus.Load()
	if term := running.CurrentTerm(); term != state.term {
		state.term, state.lastHeard = term, map[string]time.Time{}
	}
	caughtUpAt := state.wasApplied
	state.wasApplied = c.db.Applied()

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
		found = append(found, observed{
			Member:   member,
			self:     member.ID == c.nodeID,
			healthy:  answered && g.LeaderID == c.nodeID && g.Applied >= caughtUpAt && !g.Stopping,
			silent:   time.Since(state.lastHeard[member.ID]),
			replaced: !answered && g.NodeID != "",
			unlisted: listIsWhole && !slices.Contains(list.Addresses, member.Address),
		})
	}
	return found, refusals
}
