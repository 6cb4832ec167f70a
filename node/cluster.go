package node

import (
	"time"

	"tapline/cluster"
	"tapline/cluster/raftlog"
	"tapline/migrations"
)

// Erased data must leave the log within two days; the rest is slack for trimming.
const raftLogAge = 46 * time.Hour

func (n *Node) clusterConfig() cluster.Config {
	s := n.Settings.Cluster
	return cluster.Config{
		Dir: n.Settings.DataDir, PeerKey: n.Secret.Key("peers"), Listen: s.Addr, Advertise: s.Advertise,
		Discovery: cluster.StaticPeers(s.Peers), Voters: s.Voters,
		LogLimits:  raftlog.Limits{Entries: s.LogEntries, Bytes: s.LogMB << 20, Age: raftLogAge},
		Migrations: migrations.All(), Records: n.Records, Log: n.Log,
	}
}
