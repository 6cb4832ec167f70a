package node

import (
	"tapline/node/linkapi"
	"tapline/node/manage"
)

func (n *Node) addLinks() error {
	manage.HandleBacklog(n.Backlog)
	n.API.Add(linkapi.Routes(n.Core, n.Manage)...)
	return nil
}
