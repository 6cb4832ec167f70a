package node

import (
	"tapline/jobs/rollup"
	"tapline/node/analytics"
	"tapline/node/core"
	"tapline/node/reports"
	"tapline/node/turns"
	"tapline/storage/rollups"
)

func (n *Node) addAnalytics() error {
	hours := n.Settings.Attribution.ReengagementHours
	queue := turns.New(n.DB, core.Cores)
	n.Analytics = &analytics.Reporter{Turns: queue, ReengagementHours: hours, Retention: n.Settings.Retention.Policy, Now: n.Now}
	n.Reports = reports.New(n.Core, queue)
	n.API.Add(n.Analytics.Route())
	n.Jobs.Add(rollup.Job(hours))
	rollups.Handle(n.Backlog)
	n.Tables.Declare(rollups.Retention...)
	return nil
}
