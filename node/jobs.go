package node

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"tapline/jobs"
	"tapline/node/admin"
	"tapline/node/decide"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/jobruns"
)

// The operations of `tapline jobs`.
var (
	RunJobsOp    = admin.Op[JobRequest, jobruns.Run]{Name: "jobs-run"}
	JobHistoryOp = admin.Op[int, []jobruns.Run]{Name: "jobs-history"}
	ListJobsOp   = admin.Op[admin.None, jobs.List]{Name: "jobs-list"}
)

// JobRequest asks for a trigger or one job.
type JobRequest struct {
	jobruns.Request
	DryRun bool `json:"dry_run"`
}

func (n *Node) addJobs() error {
	n.scheduler = &jobs.Scheduler{
		DB: n.DB, Leadership: n.Cluster, Clock: n.Clock, Log: n.Log, Schedules: n.Settings.Jobs.Schedules, Jobs: &n.Jobs,
	}
	n.enqueueRun = decide.Define(n.Cluster, "jobs.enqueue", jobruns.Enqueue)
	n.Tables.Declare(jobruns.Retention...)
	n.background(n.scheduler.Monitor)
	n.onStatus(n.reportJobs)

	RunJobsOp.Serve(n.admin, n.RunJobs)
	JobHistoryOp.Serve(n.admin, func(ctx context.Context, limit int) ([]jobruns.Run, error) {
		_ = n.Cluster.TryCatchUp(ctx) // with no primary, this replica's history is the best there is
		return jobruns.History(n.DB.Reader(ctx), limit)
	})
	ListJobsOp.Serve(n.admin, func(context.Context, admin.None) (jobs.List, error) { return n.Jobs.Of(jobs.Daily), nil })
	return n.Metrics.Register(n.scheduler)
}

// RunJobs has the primary carry out a run, and waits for it. A run that fails
// is no error: its status says so. The run goes on if ctx ends.
func (n *Node) RunJobs(ctx context.Context, request JobRequest) (jobruns.Run, error) {
	if err := n.checkJobRequest(ctx, request.Request); err != nil {
		return jobruns.Run{}, err
	} else if request.DryRun {
		return n.scheduler.Preview(ctx, request.Request), nil
	}
	seq, err := n.enqueueRun(ctx, request.Request)
	if err != nil {
		return jobruns.Run{}, err
	}
	run, err := n.scheduler.Await(ctx, seq, func(job string) { admin.Progress(ctx, "running %s", job) })
	n.compactAfterSweep(ctx) // so that whoever asked finds the space freed
	return run, err
}

func (n *Node) checkJobRequest(ctx context.Context, request jobruns.Request) error {
	if err := n.Jobs.Check(request.Trigger); err != nil {
		return err
	}
	if _, declared := n.Tables.Find(string(request.Table)); request.Table != "" && !declared {
		return fmt.Errorf("there is no table %q", request.Table)
	}
	if err := n.Cluster.CatchUp(ctx); err != nil || request.Account == "" {
		return err
	}
	_, err := accounts.ByUsername(n.DB.Reader(ctx), string(request.Account))
	if errors.Is(err, storage.ErrNotFound) {
		return fmt.Errorf("there is no account %q", request.Account)
	}
	return err
}

// verifyReplicas fails for a node that differs. One that is away is only
// counted: the cluster's own metrics report that.
func (n *Node) verifyReplicas(ctx context.Context, step *jobs.Step) error {
	if len(n.Cluster.Members()) < 2 {
		return step.Skip("there is no other node")
	}
	result, err := n.Cluster.Verify(ctx)
	for _, member := range result.Nodes {
		switch {
		case member.OK:
			step.Count("agree", 1)
		case member.Error != "":
			step.Count("unchecked", 1)
			step.Note("node %s was not checked: %s", member.ID, member.Error)
		default:
			step.Count("differ", 1)
			err = errors.Join(err, fmt.Errorf("node %s differs in %s", member.ID, strings.Join(member.Differs, ", ")))
		}
	}
	return err
}

func (n *Node) reportJobs(ctx context.Context, status *Status) {
	outcomes, _ := jobruns.Outcomes(n.DB.Reader(ctx)) // a node with no tables yet has none
	for _, outcome := range outcomes {
		if outcome.Failed && len(n.Jobs.Of(outcome.Name)) > 0 {
			status.Lines = append(status.Lines, StatusLine{"Jobs", fmt.Sprintf("%s failed at %s: see `tapline jobs history`", outcome.Name, outcome.FinishedAt)})
		}
	}
}
