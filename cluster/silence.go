package cluster

import (
	"errors"
	"time"

	"github.com/hashicorp/raft"
)

// monitorSilence bounds how long a dead primary goes unnoticed. Raft looks at
// random intervals, which takes up to three timeouts, and a voter that has not
// noticed refuses its vote. Voters take turns, so that the vote is not split.
func (c *Cluster) monitorSilence() {
	timeout := c.cfg.ElectionTimeout
	for sleep(c.ctx, timeout/10, nil) {
		running, current := c.running(), c.leader.Load()
		primary := current.id
		if running == nil || primary == "" || running.State() != raft.Follower {
			continue
		}
		turn := count(running.members(), func(m Member) bool { return m.Voter && m.ID != primary && m.ID < c.nodeID })
		// Raft counts no contact until its log matches a new primary's.
		if min(time.Since(running.LastContact()), time.Since(current.since)) > timeout+time.Duration(turn)*timeout/2 {
			c.report("silence", "cannot call an election", running.lookForPrimary())
		}
	}
}

// lookForPrimary has raft check now whether the primary's time is up, which it
// does whenever that time is shortened.
func (r *consensus) lookForPrimary() error {
	return errors.Join(
		r.reload(func(config *raft.ReloadableConfig) { config.HeartbeatTimeout++ }),
		r.reload(func(config *raft.ReloadableConfig) { config.HeartbeatTimeout-- }),
	)
}

func (r *consensus) reload(change func(*raft.ReloadableConfig)) error {
	r.reloading.Lock()
	defer r.reloading.Unlock()
	config := r.ReloadableConfig()
	change(&config)
	return r.ReloadConfig(config)
}
