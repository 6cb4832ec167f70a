package node

import (
	"slices"

	"tapline/jobs/devicenames"
	"tapline/jobs/rates"
	"tapline/node/revenue"
	"tapline/node/searchads"
	"tapline/storage/devicemodels"
	"tapline/storage/fx"
	"tapline/storage/stores"
)

func (n *Node) addRevenue() error {
	outside := n.Settings.Outside
	if outside.AppleRoots != nil {
		n.Log.Warn("APPLE_ROOT_CA is set, so nothing that Apple itself signs is trusted")
	}
	n.Tables.Declare(slices.Concat(fx.Retention, stores.Retention, devicemodels.Retention)...)
	n.Revenue = revenue.New(n.Core)
	n.API.Add(n.Revenue.Routes()...)

	exchange := searchads.New(n.Core)
	exchange.Follow(n.Ingest)
	n.background(exchange.Run)
	n.Jobs.Add(exchange.Job(), devicenames.Job(outside.DeviceListURL))
	// First of the daily jobs, so that amounts are converted before the sweep freezes their day.
	n.Jobs = slices.Insert(n.Jobs, 0, rates.Jobs(outside.ECBURL)...)
	return nil
}
