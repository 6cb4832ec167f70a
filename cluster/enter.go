package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"time"

	"github.com/hashicorp/raft"

	"tapline/cluster/peer"
)

const (
	enterRetryDelay = 200 * time.Millisecond
	// noAddress stands in raft's configuration for a node without a peer port.
	noAddress = "none"
)

// ErrFatal marks a reason not to found a cluster that waiting cannot cure.
var ErrFatal = errors.New("cannot found a cluster")

// enter makes this node part of a cluster, founding or joining one if its
// directory is new, and starts raft.
func (c *Cluster) enter() error {
	for c.entry.Acquire(c.ctx, 1) == nil {
		entered, err := c.enterOnce()
		c.entry.Release(1)
		if entered || errors.Is(err, ErrFatal) {
			return err
		}
		sleep(c.ctx, enterRetryDelay, nil)
	}
	return c.ctx.Err()
}

func (c *Cluster) enterOnce() (entered bool, err error) {
	if c.running() == nil {
		err = c.tryEnter()
	}
	if c.report("enter", "waiting to found or join a cluster", err); err != nil || c.running() != nil {
		return err == nil, err
	}
	return true, c.startRaft(c.identity.Load().Address)
}

// monitorEntry enters again after this node has abandoned its cluster.
func (c *Cluster) monitorEntry() {
	for sleep(c.ctx, enterRetryDelay, nil) {
		if c.running() == nil {
			c.fail(c.enter())
		}
	}
}

func (c *Cluster) tryEnter() error {
	list, discoveryErr := c.cfg.Discovery.Peers(c.ctx)
	address, err := c.findOwnAddress(list.Addresses)
	if err != nil {
		return errors.Join(err, discoveryErr)
	}
	if err := c.changeIdentity(func(id *identity) { id.Address = address }); err != nil {
		return err
	}
	id := c.identity.Load()
	if id.ClusterID != "" {
		return nil
	}
	if discoveryErr != nil {
		return discoveryErr
	}
	// Whatever raft files are here come from an attempt that did not finish.
	if err := os.RemoveAll(c.raftDir()); err != nil {
		return err
	}
	// A node that follows a recovery may list only itself, and must not found a rival.
	greetings := c.greetWithPrimary(c.ctx, union(list.Addresses, id.Peers))
	// After a recovery, the cluster with a primary is the one that goes on.
	slices.SortStableFunc(greetings, func(a, b greeting) int { return trueFirst(a.LeaderID != "", b.LeaderID != "") })
	if i := slices.IndexFunc(greetings, func(g greeting) bool { return g.ClusterID != "" && g.ClusterID != id.Former.ClusterID }); i >= 0 {
		return c.join(greetings[i].ClusterID, greetings)
	}
	if err := mayFound(id.Address, list, greetings); err != nil {
		return err
	}
	if c.beforeFounding != nil {
		if err := c.beforeFounding(c.ctx); err != nil {
			return err
		}
	}
	return c.found()
}

// BeforeFounding names what prepares the database of a cluster that this node
// is about to found. After an error it is called again, if the node may still
// found one; an ErrFatal stops the node. Call it before Start.
func (c *Cluster) BeforeFounding(prepare func(context.Context) error) { c.beforeFounding = prepare }

// findOwnAddress picks this node out of the list, since peers may know it by a
// name or through a proxy.
func (c *Cluster) findOwnAddress(listed []string) (string, error) {
	switch last := c.identity.Load().Address; {
	case c.listener == nil:
		return noAddress, nil
	case c.cfg.Advertise != "":
		return c.cfg.Advertise, nil
	case slices.Contains(listed, c.cfg.Listen):
		return c.cfg.Listen, nil
	case slices.Contains(listed, last):
		return last, nil
	}
	for _, g := range c.greet(c.ctx, listed) {
		if g.NodeID == c.nodeID {
			return g.address, nil
		}
	}
	if bound := c.listener.Addr().(*net.TCPAddr); !bound.IP.IsUnspecified() {
		return bound.String(), nil
	} else if len(listed) == 0 {
		return noAddress, nil
	}
	return "", errors.New("no listed address leads to this node: add it to PEERS, or set ADVERTISE_ADDR")
}

// mayFound says why this node must not found a cluster, given that no peer
// claims to be in one. Silence could be a cluster that is only out of reach.
func mayFound(own string, list PeerList, greetings []greeting) error {
	if !list.Settled {
		return errors.New("the list of peers has not settled")
	}
	for _, g := range greetings {
		if g.err != nil {
			return fmt.Errorf("%s: %w", g.address, g.err)
		} else if g.ClusterID != "" {
			return fmt.Errorf("%s is still in the cluster that this node has left", g.address)
		}
	}
	if len(list.Addresses) == 0 {
		return nil
	}
	// A copied volume goes first, or an empty founder would overwrite it.
	inherited := map[string]uint64{}
	for _, g := range greetings {
		inherited[g.address] = g.Inherited
	}
	first := slices.MinFunc(list.Addresses, func(a, b string) int {
		return cmp.Or(cmp.Compare(inherited[b], inherited[a]), cmp.Compare(a, b))
	})
	if first != own {
		return fmt.Errorf("%s sorts first, so it is the one to found the cluster", first)
	}
	return nil
}

// found starts a new cluster on whatever the database holds. Raft's history
// begins with a snapshot at the database's index, or it would count from 1
// under rows that are far ahead.
func (c *Cluster) found() error {
	snapshots, err := c.openSnapshots()
	if err != nil {
		return err
	}
	self := raft.Server{ID: raft.ServerID(c.nodeID), Address: peer.RaftAddress(c.nodeID, c.identity.Load().Address)}
	_, addressCodec := raft.NewInmemTransport(self.Address)
	index := c.db.Applied() + 1
	sink, err := snapshots.Create(raft.SnapshotVersionMax, index, 1, raft.Configuration{Servers: []raft.Server{self}}, index, addressCodec)
	if err != nil {
		return err
	}
	if err := (marker{c.db, c.db.Applied()}).Persist(sink); err != nil {
		return err
	}
	return c.belongTo(newID(), "founded a cluster")
}

// join pulls a copy before raft starts, because a pull can outlast raft's
// timeouts. monitorMembership then asks the primary for a place.
func (c *Cluster) join(clusterID string, greetings []greeting) error {
	// Traffic between regions is billed, and the primary's disk is the busiest.
	slices.SortStableFunc(greetings, func(a, b greeting) int {
		return cmp.Or(
			trueFirst(a.Region == c.cfg.Region, b.Region == c.cfg.Region),
			trueFirst(a.LeaderID != a.NodeID, b.LeaderID != b.NodeID),
		)
	})
	var sources []string
	for _, g := range greetings {
		if g.ClusterID == clusterID {
			sources = append(sources, g.address)
		}
	}
	if err := c.pull(sources, 0); err != nil {
		return err
	}
	return c.belongTo(clusterID, "joining a cluster")
}

func (c *Cluster) belongTo(clusterID, event string) error {
	if err := c.changeIdentity(func(id *identity) { id.ClusterID = clusterID }); err != nil {
		return err
	}
	c.log.Info(event, "cluster_id", clusterID, "node_id", c.nodeID)
	return nil
}
