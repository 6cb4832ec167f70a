// Package demo makes up an account's history.
package demo

import (
	"context"

	"tapline/node/frame/admin"
	"tapline/node/frame/auth"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/hosts"
	"tapline/node/frame/visitor"
	"tapline/node/ingest"
	"tapline/node/links"
	"tapline/storage"
)

// Writer can be used on any node.
type Writer struct {
	replica   *core.Replica
	hosts     *hosts.Hosts
	visitors  *visitor.Resolver
	clickIDs  visitor.ClickIDs
	issuer    *auth.Issuer
	links     *links.Commands
	ingest    *ingest.Ingest
	runHourly func(context.Context) error
	write     core.Command[chunk, struct{}]
}

// New defines the command. runHourly builds the history's rollups.
func New(
	replica *core.Replica, names *hosts.Hosts, visitors *visitor.Resolver, clickIDs visitor.ClickIDs,
	issuer *auth.Issuer, commands *links.Commands, in *ingest.Ingest, runHourly func(context.Context) error,
) *Writer {
	w := &Writer{
		replica: replica, hosts: names, visitors: visitors, clickIDs: clickIDs,
		issuer: issuer, links: commands, ingest: in, runHourly: runHourly,
	}
	w.write = core.Define(replica.Cluster, "demo.write", func(tx *storage.Tx, part chunk) (struct{}, error) {
		// As of its own time, or it would count as late and lose its people.
		return struct{}{}, tx.AsOf(part.Spans[0].From, func() error { return w.writeChunk(tx, part) })
	})
	return w
}

// Parts implements feature.Feature.
func (w *Writer) Parts() feature.Parts {
	return feature.Parts{Admin: []admin.Handler{Op.Handle(w.Create)}}
}
