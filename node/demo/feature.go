// Package demo makes up an account's history.
package demo

import (
	"context"

	"tapline/node/frame/admin"
	"tapline/node/frame/auth"
	"tapline/node/frame/change"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/visitor"
	"tapline/node/ingest"
	"tapline/node/links"
	"tapline/storage"
	"tapline/storage/alerts"
)

// Writer can be used on any node.
type Writer struct {
	replica  *core.Replica
	hosts    *hosts.Hosts
	visitors *visitor.Resolver
	clickIDs visitor.ClickIDs
	issuer   *auth.Issuer
	links    *links.Commands
	ingest   *ingest.Ingest
	others   Others

	write  core.Command[chunk, struct{}]
	spend  core.Command[bill, struct{}]
	watch  core.Command[watchlist, struct{}]
	record core.Command[look, struct{}]
}

// Others is what the demo asks of features that it cannot import.
type Others struct {
	// RunHourly builds the history's rollups.
	RunHourly func(context.Context) error
	// JudgeFigures returns the alerts that a check at a time would raise, and the endings of those that it would close.
	JudgeFigures func(context.Context, int64, storage.Time) ([]alerts.Alert, map[string]storage.Text, error)
	// ShareTag creates a partner page, and returns its address.
	ShareTag func(context.Context, change.Change) (string, error)
}

// New defines the commands.
func New(
	replica *core.Replica, names *hosts.Hosts, visitors *visitor.Resolver, clickIDs visitor.ClickIDs,
	issuer *auth.Issuer, commands *links.Commands, in *ingest.Ingest, others Others,
) *Writer {
	w := &Writer{
		replica: replica, hosts: names, visitors: visitors, clickIDs: clickIDs,
		issuer: issuer, links: commands, ingest: in, others: others,
	}
	w.write = core.Define(replica.Cluster, "demo.write", func(tx *storage.Tx, part chunk) (struct{}, error) {
		// As of its own time, or it would count as late and lose its people.
		return struct{}{}, tx.AsOf(part.Spans[0].From, func() error { return w.writeChunk(tx, part) })
	})
	w.spend = core.Define(replica.Cluster, "demo.spend", storeCosts)
	w.watch = core.Define(replica.Cluster, "demo.watch", saveWatchlist)
	w.record = core.Define(replica.Cluster, "demo.record", recordLook)
	return w
}

// Parts implements feature.Feature.
func (w *Writer) Parts() feature.Parts {
	return feature.Parts{Admin: []admin.Handler{Op.Handle(w.Create)}}
}
