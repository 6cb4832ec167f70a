package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/hashicorp/raft"

	"tapline/cluster/peer"
	"tapline/storage"
)

// lineage names the cluster that a node's present one was recovered from. The
// new one has another id, so that lost voters that return cannot outvote it.
type lineage struct {
	ClusterID string `json:"cluster_id"`
	Applied   uint64 `json:"applied_index"` // how much of it was carried over
}

// Recovery is what Recover did, or would do.
type Recovery struct {
	Done      bool     `json:"done"`
	Applied   uint64   `json:"applied_index"`
	Survivors []string `json:"survivors"` // they follow by themselves
	Lost      []string `json:"lost"`
}

// Recover makes this node the only voter of a new cluster with everything that
// its log holds. It refuses while the old one can elect a primary, or another
// survivor holds more. Unless confirmed, it changes nothing.
func (c *Cluster) Recover(ctx context.Context, confirmed bool) (Recovery, error) {
	waiting, cancel := context.WithTimeout(ctx, commandHold)
	defer cancel()
	if err := c.entry.Acquire(waiting, 1); err != nil {
		return Recovery{}, errors.New("this node is busy founding or joining a cluster: see `tapline status`")
	}
	defer c.entry.Release(1)
	// Said before asking, so that of two nodes at once at least one gives way.
	c.recovering.Store(confirmed)
	defer c.recovering.Store(false)

	plan, err := c.planRecovery(ctx)
	if err != nil || !confirmed {
		return plan, err
	}
	former := lineage{ClusterID: cmp.Or(c.identity.Load().ClusterID, c.identity.Load().Former.ClusterID)}
	if running := c.running(); running != nil {
		if err := running.Shutdown().Error(); err != nil {
			return plan, errors.Join(err, running.close())
		}
		// The lost primary may have acknowledged entries without saying so here.
		if err := c.applyWholeLog(running); err != nil {
			return plan, errors.Join(err, running.close())
		}
	}
	former.Applied = c.db.Applied()
	if err := c.abandon(former); err != nil {
		return plan, err
	}
	if err := c.found(); err != nil {
		return plan, err
	}
	plan.Done, plan.Applied = true, former.Applied
	return plan, c.startRaft(c.identity.Load().Address)
}

func (c *Cluster) planRecovery(ctx context.Context) (Recovery, error) {
	plan := Recovery{Applied: c.db.Applied(), Survivors: []string{}, Lost: []string{}}
	if c.troubled() || !c.db.HasSchema() {
		return plan, errors.New("this node has no sound copy of the database: run this on another")
	}
	own, _ := c.serveHello(ctx, none{}) // it cannot fail
	for _, g := range append(c.greet(ctx, c.otherAddresses()), greeting{hello: own}) {
		switch {
		case g.LeaderID != "":
			return plan, fmt.Errorf("the cluster has a primary, %s, and needs no recovery", g.LeaderID)
		case g.Recovering && g.NodeID != c.nodeID:
			return plan, fmt.Errorf("%s is recovering the cluster too: run this on one node only", g.NodeID)
		case errors.Is(g.err, peer.ErrRefused) && c.recoveryAt(ctx, g.address) != lineage{}:
			return plan, fmt.Errorf("the cluster was already recovered at %s, and a second recovery would split it: see `tapline status`",
				g.address)
		case g.err != nil || g.NodeID == c.nodeID || g.ClusterID != own.ClusterID:
		case g.isAheadOf(own) && !g.Troubled:
			return plan, fmt.Errorf("%s at %s holds more of the log than this node: run this there", g.NodeID, g.address)
		default:
			plan.Survivors = append(plan.Survivors, g.NodeID)
		}
	}
	for _, member := range c.Members() {
		if member.ID != c.nodeID && !slices.Contains(plan.Survivors, member.ID) {
			plan.Lost = append(plan.Lost, member.ID)
		}
	}
	voters := slices.DeleteFunc(c.Members(), func(m Member) bool { return !m.Voter })
	if 2*count(c.greetMembers(ctx, voters), greeting.answered) > len(voters) {
		return plan, errors.New("a majority of the voters answers, so the cluster will elect a primary by itself")
	}
	return plan, nil
}

func (h hello) isAheadOf(other hello) bool {
	if h.LogTerm != other.LogTerm {
		return h.LogTerm > other.LogTerm
	}
	return max(h.LogIndex, h.Applied) > max(other.LogIndex, other.Applied)
}

func (c *Cluster) applyWholeLog(running *consensus) error {
	first, err := running.store.FirstIndex()
	if err != nil {
		return err
	}
	for index := max(first, c.db.Applied()+1); index <= running.LastIndex(); index++ {
		var entry raft.Log
		err := running.store.GetLog(index, &entry)
		if err == nil && entry.Type == raft.LogCommand && !isMark(&entry) {
			err = c.db.Apply(index, entry.Data)
		}
		// An entry that a snapshot covers is not in the log.
		if err != nil && !errors.Is(err, storage.ErrStaleEntry) && !errors.Is(err, raft.ErrLogNotFound) {
			return err
		}
	}
	return nil
}

// abandon leaves the former cluster for good, keeping the database and the
// outbox. The caller holds entry.
func (c *Cluster) abandon(former lineage) error {
	if running := c.consensus.Load(); running != nil {
		if err := running.close(); err != nil {
			return err
		}
	}
	poke(c.leaderChanged)
	if err := c.changeIdentity(func(id *identity) { id.ClusterID, id.Former = "", former }); err != nil {
		return err
	}
	return os.RemoveAll(c.raftDir())
}

func (c *Cluster) serveLineage(context.Context, none) (lineage, error) {
	if id := c.identity.Load(); id.ClusterID != "" {
		return id.Former, nil
	}
	return lineage{}, nil
}

// recoveryAt is zero unless the cluster at address was recovered from this node's.
func (c *Cluster) recoveryAt(ctx context.Context, address string) lineage {
	ctx, cancel := context.WithTimeout(ctx, helloTimeout)
	defer cancel()
	former, err := c.calls.lineage(ctx, address, none{})
	if err != nil || former.ClusterID != c.identity.Load().ClusterID {
		return lineage{}
	}
	return former
}

// followRecovery moves to the cluster at address if that was recovered from
// this node's, and nothing would be lost by it.
func (c *Cluster) followRecovery(address string) error {
	former := c.recoveryAt(c.ctx, address)
	if former == (lineage{}) {
		return nil // the caller reports the refusal
	}
	if c.db.Applied() > former.Applied {
		return fmt.Errorf("the cluster was recovered at %s without this node's last writes; "+
			"to discard them and join, stop this node and delete %s in DATA_DIR",
			address, identityFile)
	}
	if err := c.entry.Acquire(c.ctx, 1); err != nil {
		return err
	}
	defer c.entry.Release(1)
	if former.ClusterID != c.identity.Load().ClusterID {
		return nil
	}
	c.log.Warn("the cluster was recovered on another node, and this node joins it", "address", address)
	return c.abandon(former)
}
