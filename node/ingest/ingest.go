// Package ingest is what the primary does with taps and installs.
package ingest

import (
	"tapline/node/core"
	"tapline/node/decide"
	"tapline/storage/clicks"
)

// Ingest's commands can be called on any node.
type Ingest struct {
	Install decide.Command[Launch, Outcome]
}

// New defines the commands, and registers the kinds of record.
func New(c *core.Core) *Ingest {
	Taps.Handle(c.Records, applyTaps)
	Beacons.Handle(c.Records, clicks.ParkBeacons)
	return &Ingest{Install: decide.Define(c.Cluster, "installs.register", register)}
}
