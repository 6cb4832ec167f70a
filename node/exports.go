package node

import (
	"tapline/jobs/exportfiles"
	"tapline/node/exportapi"
	"tapline/storage/exports"
)

func (n *Node) addExports() error {
	n.Tables.Declare(exports.Retention...)
	writer := &exportfiles.Writer{DB: n.DB, Leadership: n.Cluster, Now: n.Now, Log: n.Log}
	n.background(writer.Monitor)
	n.Jobs.Add(writer.Job())
	n.Exports = exportapi.New(n.Core, n.Analytics)
	n.API.Add(n.Exports.Routes()...)
	return nil
}
