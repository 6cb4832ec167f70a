// Package ingest is what the primary does with taps, beacons, SDK clicks,
// installs and claims.
//
// Nodes deliver in any order, so whatever names a tap may come before it. A
// beacon then waits. An SDK click or an install stores a stand-in under the
// tap's id, which the tap takes over without being counted again.
//
// Every click and install is stored or re-credited through store.go.
package ingest

import (
	"tapline/node/attribution"
	"tapline/node/clickid"
	"tapline/node/core"
	"tapline/node/decide"
	"tapline/node/records"
)

// Ingest holds the commands, which any node can call.
type Ingest struct {
	Install decide.Command[Launch, Outcome]
	Claim   decide.Command[Claim, Outcome]

	clickIDs clickid.Issuer
	windows  attribution.Windows
}

// Outcome names the install whose verdict answers a command.
type Outcome struct {
	InstallID string
	Replayed  bool
	Result    attribution.ClaimResult `json:",omitzero"`
}

// New defines the commands, and registers the kinds of record.
func New(c *core.Core) *Ingest {
	hours := c.Settings.Attribution
	in := &Ingest{
		clickIDs: c.ClickIDs,
		windows:  attribution.Windows{Wide: hours.WindowHours, Short: hours.LowEntropyHours, Deterministic: hours.DeterministicHours},
	}
	c.Records[records.Tap] = in.applyTapRecords
	Beacons.Handle(c.Records, in.applyBeacons)
	SDKClicks.Handle(c.Records, in.applySDKClicks)
	in.Install = decide.Define(c.Cluster, "installs.register", in.Register)
	in.Claim = decide.Define(c.Cluster, "installs.claim", in.claim)
	return in
}
