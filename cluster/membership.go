package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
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

// membership is the primary's memory of its members.
type membership struct {
	changed    chan struct{}
	changing   sync.Mutex // guards the rest, and keeps an operator's change apart from the plan's
	term       uint64
	lastUnwell map[string]time.Time
	regions    map[string]string
	lastHeard  map[string]time.Time
	applied    uint64 // the primary's index when it was last sampled
	wasApplied uint64 // and the time before
	sampled    time.Time
}

type joinRequest struct{ NodeID, Address, Process string }

func (c *Cluster) monitorMembership() {
	hurryUntil := time.Now().Add(5 * time.Second)
	for {
		var err error
		switch {
		case c.running() == nil || c.identity.Load().Removed:
		case c.IsPrimary():
			err = c.reconcile()
		default:
			err = c.askForPlace()
		}
		c.report("membership", "the cluster's membership is not as it should be", errors.Join(err, c.rememberPeers()))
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

func (c *Cluster) rememberPeers() error {
	members := c.Members()
	if len(members) == 0 {
		return nil // a joiner has not heard of them yet
	}
	var peers []string
	for _, member := range members {
		if member.ID != c.nodeID {
			peers = append(peers, member.Address)
		}
	}
	return c.changeIdentity(func(id *identity) { id.Peers = peers })
}

// askForPlace covers every way in which the primary may not be calling this
// node: it is new, it was dropped while away, or its address changed.
func (c *Cluster) askForPlace() error {
	if c.leader.Load().id != "" && c.isListedMember() {
		return nil
	}
	request := joinRequest{c.nodeID, c.identity.Load().Address, c.process}
	var refusals error
	for _, g := range c.greetWithPrimary(c.ctx, c.otherAddresses()) {
		if errors.Is(g.err, peer.ErrRefused) {
			refusals = errors.Join(refusals, fmt.Errorf("%s: %w", g.address, g.err), c.followRecovery(g.address))
		} else if g.err == nil && g.LeaderID == g.NodeID {
			ctx, cancel := context.WithTimeout(c.ctx, rpcTimeout)
			_, err := c.calls.join.remote(ctx, g.address, request)
			cancel()
			return err
		}
	}
	if refusals == nil && !c.isListedMember() {
		return errors.New("this node is not a member yet, and none of its peers leads it to a primary")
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
	if known, err := c.member(r.NodeID); err == nil {
		if g := c.greetMembers(ctx, []Member{known})[0]; g.answered() && g.Process != r.Process {
			return none{}, fmt.Errorf("node %s already runs at %s; if this is a copy of its directory, stop it and delete %s there",
				r.NodeID, known.Address, identityFile)
		}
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
	if _, err := c.serveJoin(c.ctx, joinRequest{c.nodeID, c.identity.Load().Address, c.process}); err != nil {
		return err
	}
	c.membership.changing.Lock()
	defer c.membership.changing.Unlock()
	members, refusals := c.survey()
	next, member := plan(members, c.cfg.Voters)
	running, id := c.consensus.Load(), raft.ServerID(member.ID)
	var change raft.Future
	switch next {
	case stay:
		return refusals
	case transfer:
		c.log.Info("handing over to a node that is fitter to lead", "node_id", member.ID)
		return errors.Join(c.transferTo(member), refusals)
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
