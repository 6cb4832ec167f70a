package cluster

import (
	"github.com/hashicorp/raft"

	"tapline/storage"
)

// confirm returns nil if this node leads in term, and no later primary had been
// elected at the time of the call: a majority, asked since, is still in that term.
//
// Raft's VerifyLeader does not show that. It counts replies that were already on
// their way, however long ago they were sent, and those of replicas too.
func (c *Cluster) confirm(term uint64) error {
	running := c.consensus.Load()
	voters := running.voters()
	terms := make(chan uint64, len(voters))
	needed, waiting := len(voters)/2+1, 0
	for _, voter := range voters {
		if voter.ID == c.nodeID {
			needed--
			continue
		}
		c.termChecks.join(voter, terms)
		waiting++
	}
	for {
		reign := c.leader.Load().reign // first, so that it ends with any change after the check
		if running.State() != raft.Leader || running.CurrentTerm() != term || waiting < needed {
			return storage.ErrNotPrimary
		}
		if needed == 0 {
			return nil
		}
		select {
		case theirs := <-terms:
			waiting--
			if theirs == term {
				needed--
			}
		case <-reign.Done():
			if c.ctx.Err() != nil {
				return storage.ErrNotPrimary
			}
		}
	}
}

// askTerm returns 0, which is no primary's term, if the voter does not answer.
func (c *Cluster) askTerm(voter Member) uint64 {
	g := c.greetMembers(c.ctx, []Member{voter})[0]
	if !g.answered() || g.ClusterID != c.ID() {
		return 0
	}
	return g.Term
}
