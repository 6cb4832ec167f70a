package node

import (
	"tapline/node/demo"
	"tapline/node/privacyapi"
	"tapline/storage/audit"
)

func (n *Node) addPrivacy() error {
	n.Tables.Declare(audit.Retention...)
	n.API.Add(privacyapi.AuditRoute(n.Core))
	return nil
}

type privacyServices struct {
	demoWriter *demo.Writer
}
