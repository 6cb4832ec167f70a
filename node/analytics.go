package node

import (
	"tapline/jobs/rollup"
	"tapline/node/analytics"
	"tapline/storage/rollups"
)

type analyticsServices struct {
	Analytics *analytics.Reporter
}

func (n *Node) addAnalytics() error {
	hours := n.Settings.Attribution.ReengagementHours
	n.Analytics = &analytics.Reporter{DB: n.DB, ReengagementHours: hours, Retention: n.Settings.Retention.Policy, Now: n.Now}
	n.API.Add(n.Analytics.Route())
	n.Jobs.Add(rollup.Job(hours))
	n.Tables.Declare(rollups.Retention...)
	return nil
}
