package cluster

import (
	"slices"
	"time"

	"github.com/hashicorp/raft"
)

// monitorSilence bounds how long a dead primary goes unnoticed. Raft looks at
// random intervals, which takes up to three timeouts. Voters take turns, so that
// the vote is not split.
func (c *Cluster) monitorSilence() {
	timeout := c.cfg.ElectionTimeout
	for sleep(c.ctx, timeout/10, nil) {
		running, primary := c.running(), c.leader.Load().id
		if running == nil {
			continue
		}
		turn := count(running.members(), func(m Member) bool { return m.Voter && m.ID != primary && m.ID < c.nodeID })
		if c.silence(running) > timeout+time.Duration(turn)*timeout/2 {
			c.report("silence", "cannot call an election", c.callElection(running))
		}
	}
}

// silence is how long this node has followed a primary without hearing from it.
func (c *Cluster) silence(running *consensus) time.Duration {
	current := c.leader.Load()
	if current.id == "" || running.State() != raft.Follower {
		return 0
	}
	// Raft counts no contact until its log matches a new primary's.
	return min(time.Since(running.LastContact()), time.Since(current.since))
}

// callElection has this node stand if a majority would vote for it. One that is
// merely cut off raises no term, and so cannot unseat the primary on its return.
func (c *Cluster) callElection(running *consensus) error {
	term := running.CurrentTerm()
	if !c.winsPreVote(running, term+1) {
		return nil
	}
	if running.CurrentTerm() != term || c.silence(running) <= c.cfg.ElectionTimeout {
		return nil // another voter was quicker, or the primary is back
	}
	return running.stand(c.ctx)
}

// winsPreVote asks the other voters whether they would elect this node in term.
func (c *Cluster) winsPreVote(running *consensus, term uint64) bool {
	if !running.isVoter(c.nodeID) {
		return false
	}
	primary := c.leader.Load()
	voters := running.voters()
	needed := len(voters) / 2 // besides its own
	asked := slices.DeleteFunc(voters, func(m Member) bool { return m.ID == c.nodeID || m.ID == primary.id })
	answers := make(chan bool, len(asked))
	for _, voter := range asked {
		go func() { answers <- running.askPreVote(voter, term) }()
	}
	tooLate := time.After(2 * c.cfg.ElectionTimeout) // raft's own timer has run out by then
	for waiting := len(asked); needed > 0 && waiting >= needed; waiting-- {
		select {
		case granted := <-answers:
			if granted {
				needed--
			}
		case <-primary.reign.Done():
			return false
		case <-tooLate:
			return false
		}
	}
	return needed == 0
}
