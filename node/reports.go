package node

import (
	"context"

	"tapline/node/dashboard/operatorpages"
	"tapline/node/dashboard/reportpages"
	"tapline/storage/jobruns"
)

func (n *Node) addReports() error {
	n.Dashboard.Reports = n.Reports
	pages := &reportpages.Pages{
		Analytics: n.Analytics, People: n.People,
		GeoCredit: func() string { return n.GeoDatabases().Credit },
	}
	n.Dashboard.Add(pages.Routes()...)
	n.Dashboard.Add(operatorpages.Pages{Status: n.operatorStatus, PreviewSweep: func(ctx context.Context) jobruns.Run {
		return n.scheduler.Preview(ctx, jobruns.Request{Trigger: "sweep"})
	}}.Routes()...)
	return nil
}

func (n *Node) operatorStatus(ctx context.Context) operatorpages.Status {
	status := n.Status(ctx)
	shown := operatorpages.Status{Status: status.Status, Backup: status.Backup, DroppedTaps: status.DroppedTaps}
	for _, line := range status.Lines {
		shown.Lines = append(shown.Lines, [2]string{line.Topic, line.Text})
	}
	return shown
}
