package node

import (
	"net"
	"time"

	"tapline/cluster"
	"tapline/cluster/clock"
	"tapline/cluster/raftlog"
	"tapline/migrations"
)

// Erased data must leave the log within two days; the rest is slack for trimming.
const raftLogAge = 46 * time.Hour

func (n *Node) clusterConfig(shared *clock.Clock) cluster.Config {
	s := n.Settings.Cluster
	config := cluster.Config{
		Dir: n.Settings.DataDir, PeerKey: n.secret.Key("peers"), Listen: s.Addr, Advertise: s.Advertise,
		Discovery: cluster.StaticPeers(s.Peers), Voters: s.Voters,
		LogLimits:  raftlog.Limits{Entries: s.LogEntries, Bytes: s.LogMB << 20, Age: raftLogAge},
		Migrations: migrations.All(), Records: n.Records, Log: n.Log, Clock: shared,
		Region: s.Region, PrimaryRegion: s.PrimaryRegion, ElectionTimeout: s.ElectionTimeout,
	}
	if fly := n.Settings.Fly; fly.Active() {
		config.Machine = fly.MachineID
		if len(s.Peers) == 0 {
			_, port, _ := net.SplitHostPort(s.Addr) // the settings have checked it
			config.Resolver = cluster.NewResolver(fly.DNS)
			machines := &cluster.FlyPeers{App: fly.AppName, Machine: fly.MachineID, Port: port, Resolver: config.Resolver, Settle: fly.Settle}
			config.Discovery, config.Advertise = machines, machines.Address(fly.MachineID)
		}
	}
	return config
}
