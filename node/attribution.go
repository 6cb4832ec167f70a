package node

import (
	"tapline/node/ingest"
	"tapline/node/installapi"
)

func (n *Node) addAttribution() error {
	n.API.Add(installapi.Routes(n.Core, ingest.New(n.Core))...)
	return nil
}

type attributionServices struct{}
