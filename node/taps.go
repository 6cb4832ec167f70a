package node

import (
	"context"

	"tapline/node/tap"
)

func (n *Node) addTaps() error {
	n.Taps = tap.New(n.Core)
	n.Taps.Mount(n.router)
	n.API.Add(n.Taps.QRRoute())
	n.onStatus(func(_ context.Context, status *Status) {
		if problem := n.Visitors.Problem(n.Now()); problem != "" {
			status.Problems = append(status.Problems, problem)
		}
	})
	return nil
}
