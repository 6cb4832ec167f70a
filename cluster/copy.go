package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tapline/cluster/peer"
	"tapline/storage"
)

// copyCall asks for an LTX copy at or past an index.
type copyCall = peer.Call[uint64, io.ReadCloser]

type copies struct {
	sending   sync.Mutex // each needs a database of free disk
	pulling   atomic.Bool
	heldUntil atomic.Int64 // Unix milliseconds
}

func (c *Cluster) serveCopy(ctx context.Context, atLeast uint64, w io.Writer) error {
	if c.copies.pulling.Load() || c.running() == nil || c.problems.has("damage", "apply") {
		return fmt.Errorf("%w: this node needs a copy itself", storage.ErrUnavailable)
	}
	waiting, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if c.db.WaitApplied(waiting, atLeast) != nil {
		return fmt.Errorf("%w: this node is behind index %d", storage.ErrUnavailable, atLeast)
	}
	c.copies.sending.Lock()
	defer c.copies.sending.Unlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	return c.db.WriteSnapshot(ctx, w)
}

// pullFromAny replaces the database with a peer's, the primary's if it can.
func (c *Cluster) pullFromAny(atLeast uint64) error {
	return c.pull(c.otherAddresses(), atLeast)
}

func (c *Cluster) pull(sources []string, atLeast uint64) (err error) {
	c.copies.pulling.Store(true)
	defer c.copies.pulling.Store(false)
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	for _, address := range union(sources, c.otherAddresses()) {
		go func() {
			for ok := true; ok; ok = sleep(ctx, logHold/3, nil) {
				_, _ = c.calls.holdLog(ctx, address, none{}) // at worst the copy is pulled twice
			}
		}()
	}
	err = errors.New("no peer is known")
	for _, address := range sources {
		if err = c.pullFrom(ctx, address, atLeast); err == nil {
			c.log.Info("installed a copy of the database", "from", address, "index", c.db.Applied())
			break
		}
		c.log.Warn("a peer's copy of the database was not installed", "from", address, "error", err)
	}
	c.report("copy", "this node needs a copy of the database", err)
	return err
}

func (c *Cluster) pullFrom(ctx context.Context, address string, atLeast uint64) error {
	body, err := c.calls.copy(ctx, address, atLeast)
	if err != nil {
		return err
	}
	defer body.Close()
	return c.db.ReadSnapshot(body, func(snapshot storage.Snapshot) error {
		if snapshot.Applied < atLeast {
			return fmt.Errorf("the copy is at index %d, before %d", snapshot.Applied, atLeast)
		}
		return c.db.Install(snapshot)
	})
}

// otherAddresses lists every peer that this node knows of, the primary first.
func (c *Cluster) otherAddresses() []string {
	known := []string{c.leader.Load().address}
	for _, member := range c.Members() {
		known = append(known, member.Address)
	}
	id := c.identity.Load()
	listed, _ := c.cfg.Discovery.Peers(c.ctx) // the members will do
	return slices.DeleteFunc(union(known, id.Peers, listed.Addresses), func(address string) bool { return address == id.Address })
}

// union keeps the order, and leaves out empty addresses.
func union(lists ...[]string) (all []string) {
	for _, address := range slices.Concat(lists...) {
		if address != "" && !slices.Contains(all, address) {
			all = append(all, address)
		}
	}
	return all
}
