package cluster

import (
	"context"

	"tapline/cluster/peer"
)

// ID names the cluster. It is empty until this node has founded or joined one.
func (c *Cluster) ID() string { return c.identity.Load().ClusterID }

// Question makes answer this node's reply to a question, and returns the
// function that puts it to a member, this node included. Call it before Start.
func Question[Reply any](c *Cluster, name string, answer func() Reply) func(context.Context, Member) (Reply, error) {
	call := peer.Handle(c.network, name, func(context.Context, none) (Reply, error) { return answer(), nil })
	return func(ctx context.Context, member Member) (Reply, error) {
		if member.ID == c.nodeID {
			return answer(), nil
		}
		return call(ctx, member.Address, none{})
	}
}
