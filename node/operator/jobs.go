package operator

import (
	"context"
	"errors"
	"fmt"

	"github.com/prometheus/client_golang/prometheus"

	"tapline/jobs"
	"tapline/node/frame/admin"
	"tapline/node/frame/core"
	"tapline/node/frame/feature"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/jobruns"
	"tapline/storage/retention"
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

// Jobs runs the scheduled jobs of every feature, and those that an operator asks for.
type Jobs struct {
	replica   *core.Replica
	tables    *retention.Catalog
	scheduler *jobs.Scheduler
	enqueue   core.Command[jobruns.Request, int64]
	upkeep    upkeep
}

// NewJobs takes a scheduler that has not started.
func NewJobs(replica *core.Replica, tables *retention.Catalog, scheduler *jobs.Scheduler) *Jobs {
	return &Jobs{
		replica:   replica,
		tables:    tables,
		scheduler: scheduler,
		enqueue:   core.Define(replica.Cluster, "jobs.enqueue", jobruns.Enqueue),
	}
}

// Parts implements feature.Feature.
func (j *Jobs) Parts() feature.Parts {
	return feature.Parts{
		Tables:  jobruns.Retention,
		Admin:   []admin.Handler{RunJobsOp.Handle(j.Run), JobHistoryOp.Handle(j.history), ListJobsOp.Handle(j.list)},
		Loops:   []func(context.Context){j.scheduler.Monitor, j.monitorUpkeep},
		Metrics: []prometheus.Collector{j.scheduler},
	}
}

func (j *Jobs) history(ctx context.Context, limit int) ([]jobruns.Run, error) {
	_ = j.replica.Cluster.TryCatchUp(ctx) // with no primary, this replica's history is the best there is
	return jobruns.History(j.replica.DB.Reader(ctx), limit)
}

func (j *Jobs) list(context.Context, admin.None) (jobs.List, error) {
	return j.scheduler.Jobs.Of(jobs.Daily), nil
}

// RunHourly is Run for the hourly jobs.
func (j *Jobs) RunHourly(ctx context.Context) error {
	_, err := j.Run(ctx, JobRequest{Request: jobruns.Request{Trigger: jobs.Hourly}})
	return err
}

// Run has the primary carry out a run, and waits for it. A run that fails
// is no error: its status says so. The run goes on if ctx ends.
func (j *Jobs) Run(ctx context.Context, request JobRequest) (jobruns.Run, error) {
	if err := j.check(ctx, request.Request); err != nil {
		return jobruns.Run{}, err
	} else if request.DryRun {
		return j.scheduler.Preview(ctx, request.Request), nil
	}
	seq, err := j.enqueue(ctx, request.Request)
	if err != nil {
		return jobruns.Run{}, err
	}
	run, err := j.scheduler.Await(ctx, seq, func(job string) { admin.Progress(ctx, "running %s", job) })
	j.compactAfterSweep(ctx) // so that whoever asked finds the space freed
	return run, err
}

func (j *Jobs) check(ctx context.Context, request jobruns.Request) error {
	if err := j.scheduler.Jobs.Check(request.Trigger); err != nil {
		return err
	}
	if _, declared := j.tables.Find(string(request.Table)); request.Table != "" && !declared {
		return fmt.Errorf("there is no table %q", request.Table)
	}
	if err := j.replica.Cluster.CatchUp(ctx); err != nil || request.Account == "" {
		return err
	}
	_, err := accounts.ByUsername(j.replica.DB.Reader(ctx), string(request.Account))
	if errors.Is(err, storage.ErrNotFound) {
		return fmt.Errorf("there is no account %q", request.Account)
	}
	return err
}

func (j *Jobs) report(ctx context.Context, status *Status) {
	outcomes, _ := jobruns.Outcomes(j.replica.DB.Reader(ctx)) // a node with no tables yet has none
	for _, outcome := range outcomes {
		if outcome.Failed && len(j.scheduler.Jobs.Of(outcome.Name)) > 0 {
			status.addLine("Jobs", fmt.Sprintf("%s failed at %s: see `tapline jobs history`", outcome.Name, outcome.FinishedAt))
		}
	}
}
