package node

import (
	"context"

	"tapline/cluster"
	"tapline/node/admin"
)

// StatusOp is `tapline status`.
var StatusOp = admin.Op[admin.None, Status]{Name: "status"}

// Status is what an operator sees of a node.
type Status struct {
	cluster.Status
	BaseURL     string `json:"base_url"`
	DroppedTaps int64  `json:"dropped_taps"`
	GeoStatus
	BackupStatus
	// Lines say the same of each feature, for people.
	Lines []StatusLine `json:"lines"`
}

// StatusLine is one row of `tapline status`.
type StatusLine struct {
	Topic string `json:"topic"`
	Text  string `json:"text"`
}

// Status asks the other members too, for as long as ctx allows.
func (n *Node) Status(ctx context.Context) Status {
	status := Status{Status: n.Cluster.Status(ctx), BaseURL: n.Hosts.Base.String(), DroppedTaps: n.DroppedTaps.Load(), Lines: []StatusLine{}}
	for _, report := range n.reports {
		report(ctx, &status)
	}
	return status
}

// onStatus lets a feature add its fields, lines and problems.
func (n *Node) onStatus(report func(context.Context, *Status)) { n.reports = append(n.reports, report) }

func (n *Node) addStatus() error {
	StatusOp.Serve(n.admin, func(ctx context.Context, _ admin.None) (Status, error) { return n.Status(ctx), nil })
	return nil
}
