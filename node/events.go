package node

import (
	"tapline/node/activity"
	"tapline/node/eventapi"
)

func (n *Node) addEvents() error {
	activity.Register(n.Records, n.Backlog)
	n.API.Add(eventapi.Routes(n.Core)...)
	return nil
}
