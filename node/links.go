package node

import "tapline/node/linkapi"

func (n *Node) addLinks() error {
	n.API.Add(linkapi.Routes(n.Core, n.Manage)...)
	return nil
}
