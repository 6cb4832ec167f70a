package cluster

import (
	"slices"
	"time"

	"github.com/hashicorp/raft"
)

const looksPerTimeout = 10

// monitorSilence bounds how long a dead primary goes unreplaced. Raft looks at
// random intervals, which takes up to three timeouts. Voters take turns, so that
// the vote is not split.
func (c *Cluster) monitorSilence() {
	timeout := c.cfg.ElectionTimeout
	for sleep(c.ctx, timeout/looksPerTimeout, nil) {
		running := c.running()
		if running == nil {
			continue
		}
		turn := count(running.candidates(), func(m Member) bool { return m.ID < c.nodeID })
		if running.silence() > timeout+time.Duration(turn)*timeout/2 {
			c.report("silence", "cannot call an election", c.callElection(running))
		}
	}
}

// silence is how long raft has followed a primary without hearing from it.
func (r *consensus) silence() time.Duration {
	if _, primary := r.LeaderWithID(); primary == "" || r.State() != raft.Follower {
		return 0
	}
	// Raft counts no contact until its log matches a new primary's.
	return min(time.Since(r.LastContact()), time.Since(*r.leaderSince.Load()))
}

// candidates are the voters but for the primary that raft follows.
func (r *consensus) candidates() []Member {
	_, primary := r.LeaderWithID()
	return slices.DeleteFunc(r.voters(), func(m Member) bool { return m.ID == string(primary) })
}

// callElection has this node stand if a majority would vote for it. One that is
// merely cut off raises no term, and so cannot unseat the primary on its return.
func (c *Cluster) callElection(running *consensus) error {
	term := running.CurrentTerm()
	if !c.winsPreVote(running, term+1) {
		return nil
	}
	if running.CurrentTerm() != term || running.silence() <= c.cfg.ElectionTimeout {
		return nil // another voter was quicker, or the primary is back
	}
	return running.stand(c.ctx)
}

// winsPreVote asks the other voters whether they would elect this node in term.
func (c *Cluster) winsPreVote(running *consensus, term uint64) bool {
	if !running.isVoter(c.nodeID) {
		return false
	}
	needed := len(running.voters()) / 2 // besides its own
	asked := slices.DeleteFunc(running.candidates(), func(m Member) bool { return m.ID == c.nodeID })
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
		case <-c.ctx.Done():
			return false
		case <-tooLate:
			return false
		}
	}
	return needed == 0
}
