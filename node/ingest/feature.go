// Package ingest is what the primary does with what phones and websites report:
// taps, beacons, installs, claims, events, opens and pings.
//
// Nodes deliver in any order, so whatever names a tap may come before it. A
// beacon then waits. An SDK click or an install stores a stand-in under the
// tap's id, which the tap takes over without being counted again.
//
// Every click and install is stored or re-credited through store.go, and every
// event through events_store.go.
package ingest

import (
	"context"
	"log/slog"
	"slices"

	"tapline/jobs"
	"tapline/node/decisions/attribution"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/node/frame/secret"
	"tapline/node/frame/visitor"
	"tapline/node/settings"
	"tapline/storage/activity"
	"tapline/storage/backlog"
	"tapline/storage/clicks"
	"tapline/storage/installs"
	"tapline/storage/retention"
)

// Ingest holds the commands, which any node can call.
type Ingest struct {
	Install core.Command[Launch, Outcome]
	Claim   core.Command[Claim, Outcome]

	tables        *retention.Catalog
	visitors      *visitor.Resolver
	box           secret.Box
	clickIDs      visitor.ClickIDs
	windows       attribution.Windows
	searchAds     *searchAds
	deviceListURL string
}

// New defines the commands.
func New(
	replica *core.Replica, tables *retention.Catalog, visitors *visitor.Resolver, clickIDs visitor.ClickIDs, box secret.Box,
	hours settings.Attribution, outside settings.Outside, log *slog.Logger,
) *Ingest {
	in := &Ingest{
		tables: tables, visitors: visitors, clickIDs: clickIDs, box: box,
		windows: attribution.Windows{
			Wide:          hours.WindowHours,
			Short:         hours.LowEntropyHours,
			Deterministic: hours.DeterministicHours,
		},
		searchAds:     newSearchAds(replica, outside, log),
		deviceListURL: outside.DeviceListURL,
	}
	in.Install = core.Define(replica.Cluster, "installs.register", in.Register)
	in.Claim = core.Define(replica.Cluster, "installs.claim", in.claim)
	in.searchAds.follow(in)
	return in
}

// Parts implements feature.Feature.
func (in *Ingest) Parts() feature.Parts {
	return feature.Parts{
		Tables: slices.Concat(clicks.Retention, installs.Retention, activity.Retention),
		Records: []core.RecordHandler{
			{Kind: core.TapRecord, Apply: in.applyTapRecords},
			Beacons.Handle(in.applyBeacons),
			SDKClicks.Handle(applySDKClicks),
			Batches.Handle(each(receiveBatch)),
			Opens.Handle(receiveOpens),
			LinkOpens.Handle(each(receiveLinkOpen)),
			Pings.Handle(each(receivePing)),
			WebBatches.Handle(each(receiveWebBatch)),
		},
		Backlog: []backlog.Handler{
			rematching.Handle(in.rematch),
			rereading.Handle(in.rereadSome),
			installsEvents.Handle(resumeInstall),
			purchasesChildren.Handle(resumePurchase),
			customersEvents.Handle(resumeCustomer),
			unnamedEvents.Handle(walkUnnamed),
			earlierEvents.Handle(walkEarlier),
			rejudgings.Handle(resumeRejudging),
			clicksWebEvents.Handle(creditWebEvents),
			buyersSales.Handle(nameSomeSales),
		},
		Jobs:  []jobs.Job{in.searchAds.job(), deviceNamesJob(in.deviceListURL), unusedCampaignsJob(in.tables)},
		Loops: []func(context.Context){in.searchAds.run},
	}
}
