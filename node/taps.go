package node

import "tapline/node/tap"

func (n *Node) addTaps() error {
	tap.New(n.Core).Mount(n.router)
	return nil
}

type tapServices struct{}
