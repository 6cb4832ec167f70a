package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

// Status is this node's view of itself and its cluster.
type Status struct {
	NodeID        string         `json:"node_id"`
	ClusterID     string         `json:"cluster_id"`
	Role          string         `json:"role"` // primary or replica
	LeaderID      string         `json:"leader_id"`
	Term          uint64         `json:"term"`
	Elections     int64          `json:"elections"` // won by any node since this one started
	AppliedIndex  uint64         `json:"applied_index"`
	FirstLogIndex uint64         `json:"first_log_index"`
	OutboxPending int64          `json:"outbox_pending"`
	OutboxAge     float64        `json:"outbox_age_seconds"`
	Members       []MemberStatus `json:"members"`
	Problems      []string       `json:"problems"`
	// ClocksDisputed means that clocks disagree, and nothing says which is right.
	ClocksDisputed bool `json:"clocks_disputed"`
}

// MemberStatus is a member, with what it answered if it could be reached.
type MemberStatus struct {
	Member
	Reachable     bool   `json:"reachable"`
	Region        string `json:"region,omitempty"`
	AppliedIndex  uint64 `json:"applied_index"`
	OutboxPending int64  `json:"outbox_pending"`
	// ClockOffset is how far its clock is ahead of the cluster's time, if it says.
	ClockOffset *float64 `json:"clock_offset_seconds,omitempty"`
	ClockOff    bool     `json:"clock_off"`
}

// Status asks the other members too, for as long as ctx allows.
func (c *Cluster) Status(ctx context.Context) Status {
	members := c.Members()
	status := Status{Role: "replica", Members: make([]MemberStatus, len(members))}
	greetings := c.greetMembers(ctx, members)
	clocks := c.judgeClocks()
	for i, g := range greetings {
		member := &status.Members[i]
		if member.Member = members[i]; !g.answered() {
			continue
		}
		member.Reachable, member.Region, member.AppliedIndex, member.OutboxPending = true, g.Region, g.Applied, g.Outbox
		if offset, heard := clocks.Offsets[member.ID]; heard {
			member.ClockOffset, member.ClockOff = new(offset.Round(time.Millisecond).Seconds()), clocks.IsOff(member.ID)
		}
	}
	status.ClocksDisputed = clocks.Disputed
	box := c.outbox.Stats()
	status.NodeID, status.ClusterID, status.LeaderID = c.nodeID, c.identity.Load().ClusterID, c.leader.Load().id
	status.AppliedIndex, status.OutboxPending, status.OutboxAge = c.db.Applied(), box.Records, box.Age.Seconds()
	status.Problems, status.Elections = append(c.problems.list(), clockProblems(clocks)...), c.elections.Load()
	if status.LeaderID == c.nodeID {
		status.Role = "primary"
	}
	// A node with no members yet has a problem that says what it waits for.
	if status.LeaderID == "" && len(members) > 0 {
		status.Problems = append(status.Problems, noPrimaryProblem(status.Members))
	}
	if running := c.consensus.Load(); running != nil {
		status.Term = running.CurrentTerm()
		status.FirstLogIndex, _ = running.store.FirstIndex() // monitorLog reports an unreadable log
	}
	return status
}

func noPrimaryProblem(members []MemberStatus) string {
	voters := count(members, func(m MemberStatus) bool { return m.Voter })
	reached := count(members, func(m MemberStatus) bool { return m.Voter && m.Reachable })
	return fmt.Sprintf("this node has no primary, so installs and changes fail: "+
		"it reaches %d of %d voters, and an election needs %d", reached, voters, voters/2+1)
}

// CheckCurrent returns nil if this node is a member, has every migration and
// holds every acknowledged write.
func (c *Cluster) CheckCurrent(ctx context.Context) error {
	switch {
	case !c.isListedMember():
		return errors.New("this node has not joined a cluster")
	case !c.migrated.Load():
		return errors.New("the schema is not migrated")
	}
	return c.TryCatchUp(ctx)
}

// problems are the conditions that an operator should know of, by topic.
type problems struct {
	mu      sync.Mutex
	byTopic map[string]string
}

// report logs err and shows it in Status until the topic is reported with nil.
func (c *Cluster) report(topic, summary string, err error) {
	if err == nil || c.ctx.Err() != nil {
		c.problems.set(topic, "")
		return
	}
	c.problems.set(topic, summary+": "+err.Error())
	c.log.Warn(summary, "error", err)
}

func (p *problems) set(topic, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byTopic == nil {
		p.byTopic = map[string]string{}
	}
	if p.byTopic[topic] = text; text == "" {
		delete(p.byTopic, topic)
	}
}

func (p *problems) has(topics ...string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(topics, func(topic string) bool { return p.byTopic[topic] != "" })
}

func (p *problems) list() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return append([]string{}, slices.Sorted(maps.Values(p.byTopic))...)
}
