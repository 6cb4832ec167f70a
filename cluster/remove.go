package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hashicorp/raft"

	"tapline/storage"
)

// A member that is told to leave finishes its requests and its outbox first.
const leaveTimeout = time.Minute

var errRemoved = errors.New("this node was removed from its cluster; " +
	"to join again as a new member, delete " + identityFile + " in DATA_DIR")

// Remove takes another member out of the cluster. One that still runs gives up
// its vote, delivers its outbox and stops for good.
func (c *Cluster) Remove(ctx context.Context, id string) error {
	if id == c.nodeID {
		return errors.New("a node cannot remove itself: run this on another node")
	}
	if err := c.CatchUp(ctx); err != nil {
		return fmt.Errorf("%w; if a majority of the voters is gone for good, see `tapline cluster recover`", err)
	}
	if _, err := c.member(id); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, leaveTimeout+commandHold)
	defer cancel()
	_, err := c.calls.remove.persist(ctx, id)
	return err
}

func (c *Cluster) serveRemove(ctx context.Context, id string) (none, error) {
	c.membership.changing.Lock()
	defer c.membership.changing.Unlock()
	member, unknown := c.member(id)
	if unknown != nil {
		return none{}, nil // an earlier attempt went through
	}
	if err := c.checkQuorumWithout(ctx, id); err != nil {
		return none{}, err
	}
	if id == c.nodeID {
		c.handOver()
		return none{}, storage.ErrNotPrimary
	}
	running := c.consensus.Load()
	if err := await(ctx, running.DemoteVoter(raft.ServerID(id), 0, rpcTimeout)); err != nil {
		return none{}, fmt.Errorf("%w: %w", storage.ErrUnavailable, err)
	}
	// It stays a member until it has stopped, since only a member can deliver.
	for c.greetMembers(ctx, []Member{member})[0].err == nil {
		if _, err := c.calls.leave(ctx, member.Address, id); err != nil && !errors.Is(err, storage.ErrUnavailable) {
			return none{}, err
		}
		sleep(ctx, 4*retryDelay, nil)
	}
	if err := ctx.Err(); err != nil {
		return none{}, fmt.Errorf("%w: %s has not stopped: %w", storage.ErrUnavailable, id, err)
	}
	if err := await(ctx, running.RemoveServer(raft.ServerID(id), 0, rpcTimeout)); err != nil {
		return none{}, fmt.Errorf("%w: %w", storage.ErrUnavailable, err)
	}
	c.log.Info("changed the membership", "action", remove.String(), "node_id", id)
	return none{}, nil
}

func (c *Cluster) checkQuorumWithout(ctx context.Context, id string) error {
	voters := slices.DeleteFunc(c.Members(), func(m Member) bool { return !m.Voter || m.ID == id })
	if answering := count(c.greetMembers(ctx, voters), greeting.answered); 2*answering <= len(voters) {
		return fmt.Errorf("without %s only %d of %d voters would answer, which is no majority: remove dead members first",
			id, answering, len(voters))
	}
	return nil
}

func (c *Cluster) serveLeave(ctx context.Context, id string) (none, error) {
	if id != c.nodeID {
		return none{}, fmt.Errorf("%w: this node is not %s", storage.ErrUnavailable, id)
	}
	if err := c.outbox.Flush(ctx); err != nil {
		return none{}, err
	}
	if err := c.changeIdentity(func(id *identity) { id.Removed = true }); err != nil {
		return none{}, err
	}
	c.fail(errRemoved)
	return none{}, nil
}

func (c *Cluster) member(id string) (Member, error) {
	members := c.Members()
	if i := slices.IndexFunc(members, func(m Member) bool { return m.ID == id }); i >= 0 {
		return members[i], nil
	}
	return Member{}, fmt.Errorf("no member has the id %q: `tapline status` lists them", id)
}
