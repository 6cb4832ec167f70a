package node

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tapline/cluster"
	"tapline/jobs"
	"tapline/node/admin"
	"tapline/node/dashboard/settingspages"
	"tapline/node/decide"
	"tapline/node/privacyapi"
	"tapline/storage"
	"tapline/storage/audit"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

// Erased bytes last 30 days at most. This leaves a week for a node that is away.
const vacuumAfter = 23 * retention.Day

// VacuumOp is `tapline cluster vacuum`.
var VacuumOp = admin.Op[admin.None, cluster.Vacuumed]{Name: "cluster-vacuum"}

func (n *Node) addPrivacy() error {
	n.Tables.Declare(slices.Concat(audit.Retention, privacy.Retention)...)
	n.People, n.vacuum = privacyapi.New(n.Core, &n.Tables, n.Backlog), cluster.NewVacuum(n.Cluster)
	n.noteVacuum = decide.Define(n.Cluster, "privacy.note_vacuum", func(tx *storage.Tx, started storage.Time) (struct{}, error) {
		return struct{}{}, privacy.NoteVacuum(tx, started)
	})
	privacy.HandleVacuumNotes(n.Backlog)
	n.API.Add(append(n.People.Routes(), privacyapi.AuditRoute(n.Core))...)
	n.Jobs.Add(jobs.Job{
		Name: "tombstones", Trigger: jobs.Daily, About: "Removes what was stored about a person in spite of their erasure",
		Run: func(ctx context.Context, step *jobs.Step) error {
			removed, err := privacy.Recheck(ctx, step, n.Tables)
			step.Count("removed", removed)
			return err
		},
	}, jobs.Job{
		Name: "vacuum", Trigger: jobs.Daily, About: "Rewrites every node's files within 30 days of an erasure",
		Timeout: 6 * time.Hour, Run: n.vacuumIfDue,
	})
	VacuumOp.Serve(n.admin, func(ctx context.Context, _ admin.None) (cluster.Vacuumed, error) {
		return n.vacuumCluster(ctx, n.Now())
	})
	return nil
}

func (n *Node) addPrivacyRoutes() error {
	n.Dashboard.Add(settingspages.PrivacyRoutes(n.People)...)
	return nil
}

func (n *Node) vacuumCluster(ctx context.Context, started storage.Time) (cluster.Vacuumed, error) {
	result, err := n.vacuum.Run(ctx, started, func(step, nodeID string) { admin.Progress(ctx, "%s %s", step, nodeID) })
	if err == nil && result.OK {
		_, err = n.noteVacuum(ctx, started)
	}
	return result, err
}

func (n *Node) vacuumIfDue(ctx context.Context, step *jobs.Step) error {
	oldest, err := privacy.OldestUnvacuumed(step.Reader(ctx))
	if err != nil {
		return err
	} else if oldest == 0 || step.Now().Sub(oldest) < vacuumAfter {
		return step.Skip("no erasure is due")
	}
	result, err := n.vacuumCluster(ctx, step.RunStartedAt)
	for _, member := range result.Nodes {
		if member.OK {
			step.Count("vacuumed", 1)
		} else {
			err = errors.Join(err, fmt.Errorf("node %s: %s", member.ID, member.Error))
		}
	}
	return err
}
