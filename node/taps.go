package node

import "tapline/node/tap"

func (n *Node) addTaps() error {
	n.Taps = tap.New(n.Core)
	n.Taps.Mount(n.router)
	n.API.Add(n.Taps.QRRoute())
	return nil
}
