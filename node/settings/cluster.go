package settings

import (
	"errors"
	"slices"
	"strings"
)

const minSecretLength = 16

// Cluster is how a node meets its peers.
type Cluster struct {
	Addr       string   `name:"cluster-addr" env:"CLUSTER_ADDR" help:"Where peers are served. A lone node needs none."`
	Peers      []string `env:"PEERS" help:"The cluster addresses of all nodes, this one included."`
	Advertise  string   `name:"advertise-addr" env:"ADVERTISE_ADDR" help:"Where peers reach this node, if PEERS does not list it."`
	Secret     string   `name:"cluster-secret" env:"CLUSTER_SECRET" help:"Shared by all nodes; every key derives from it. A lone node generates one."`
	Voters     int      `env:"VOTERS" default:"3" help:"How many nodes vote. The rest are replicas."`
	LogEntries uint64   `name:"raft-log-entries" env:"RAFT_LOG_ENTRIES" default:"100000" help:"Log entries kept for a node that falls behind. One that needs more takes a snapshot."`
	LogMB      uint64   `name:"raft-log-mb" env:"RAFT_LOG_MB" default:"256" help:"The same limit, by size."`
}

func (c *Cluster) complete(*Settings) error {
	for i, peer := range c.Peers {
		c.Peers[i] = strings.TrimSpace(peer)
	}
	slices.Sort(c.Peers)
	c.Peers = slices.DeleteFunc(slices.Compact(c.Peers), func(peer string) bool { return peer == "" })
	problems := []error{
		checkAddress("CLUSTER_ADDR", c.Addr),
		checkAddress("ADVERTISE_ADDR", c.Advertise),
		demand(len(c.Peers) == 0 || c.Addr != "", "PEERS needs CLUSTER_ADDR, where this node serves its peers"),
		demand(len(c.Peers) == 0 || c.Secret != "",
			"PEERS needs CLUSTER_SECRET, the same on every node: take it from `tapline secret show` on a node that has data, or make one with `openssl rand -hex 32`"),
		demand(c.Secret == "" || len(c.Secret) >= minSecretLength, "CLUSTER_SECRET must be at least %d characters", minSecretLength),
		demand(c.Voters >= 1 && c.Voters <= 9, "VOTERS must be from 1 to 9"),
		demand(c.LogEntries >= 1, "RAFT_LOG_ENTRIES must be at least 1"),
		demand(c.LogMB >= 1 && c.LogMB <= 1<<20, "RAFT_LOG_MB must be from 1 to 1048576"),
	}
	for _, peer := range c.Peers {
		problems = append(problems, checkAddress("each of PEERS", peer))
	}
	return errors.Join(problems...)
}
