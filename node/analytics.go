package node

import (
	"tapline/jobs/rollup"
	"tapline/node/analytics"
	"tapline/node/reports"
	"tapline/storage/rollups"
)

func (n *Node) addAnalytics() error {
	hours := n.Settings.Attribution.ReengagementHours
	n.Analytics = &analytics.Reporter{DB: n.DB, ReengagementHours: hours, Retention: n.Settings.Retention.Policy, Now: n.Now}
	n.Reports = reports.New(n.Core)
	n.API.Add(n.Analytics.Route())
	n.Jobs.Add(rollup.Job(hours))
	n.Tables.Declare(rollups.Retention...)
	return nil
}
