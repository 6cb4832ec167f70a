package node

import (
	"tapline/node/ingest"
	"tapline/node/installapi"
)

func (n *Node) addAttribution() error {
	n.Ingest = ingest.New(n.Core)
	n.Ingest.HandleBacklog(n.Backlog)
	n.API.Add(installapi.Routes(n.Core, n.Ingest)...)
	return nil
}
