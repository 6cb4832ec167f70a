package reports

import (
	"context"
	"errors"
	"fmt"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/reports"
)

const (
	// Accounts take turns of one step, so a long backfill starves no other.
	daysPerStep = 31
	// A step that needs fewer days leaves the rest to other accounts.
	daysPerRun = 40 * daysPerStep
	// An account whose rows keep changing under the build waits for the next run.
	maxOutdated     = 10
	rollupChunkRows = 500
)

// rollupJob builds the rollups with the deployment's re-engagement window.
func rollupJob(reengagementHours int) jobs.Job {
	return jobs.Job{
		Name: "rollups", Trigger: jobs.Hourly, Stage: jobs.Early,
		About: "Copies new and changed rows into the blocks that reports read, and adds up each finished day",
		Run: func(ctx context.Context, step *jobs.Step) error {
			run := &rollupRun{step: step, reengagementHours: reengagementHours, daysLeft: daysPerRun, outdated: map[int64]int{}}
			return run.all(ctx)
		},
	}
}

type rollupRun struct {
	step              *jobs.Step
	reengagementHours int
	daysLeft          int
	outdated          map[int64]int // by account
}

// all goes on after an account fails, and fails at the end.
func (r *rollupRun) all(ctx context.Context) (failed error) {
	queue, err := reports.FurthestBehind(r.step.Reader(ctx))
	if err != nil {
		return err
	}
	blocks, failed := buildBlocks(ctx, r.step, r.reengagementHours, r.step.Now())
	if r.step.Count("blocks", blocks); errors.Is(failed, storage.ErrUnavailable) {
		return failed
	}
	for ; len(queue) > 0 && r.daysLeft > 0; queue = queue[1:] {
		behind, err := r.oneStep(ctx, queue[0])
		switch {
		case errors.Is(err, storage.ErrUnavailable) || ctx.Err() != nil:
			return errors.Join(err, ctx.Err())
		case err != nil:
			failed = errors.Join(failed, fmt.Errorf("account %d: %w", queue[0], err))
		case r.outdated[queue[0]] >= maxOutdated:
			r.step.Count("accounts_behind", 1)
		case behind:
			queue = append(queue, queue[0])
		}
	}
	r.step.Count("accounts_behind", int64(len(queue)))
	return failed
}

func (r *rollupRun) oneStep(ctx context.Context, accountID int64) (behind bool, err error) {
	for days := 0; ; days++ {
		var state reports.RollupState
		err := r.step.Update(ctx, func(tx *storage.Tx) (err error) {
			state, behind, err = reports.BeginRollup(tx, accountID, r.reengagementHours)
			return err
		})
		switch {
		case err != nil:
			return false, err
		case !behind:
			return false, nil
		case days == daysPerStep || r.daysLeft == 0 || r.outdated[accountID] >= maxOutdated:
			return true, nil
		}
		r.daysLeft--
		if err := r.buildDay(ctx, state); errors.Is(err, reports.ErrOutdated) {
			r.outdated[accountID]++
		} else if err != nil {
			return false, err
		}
	}
}

func (r *rollupRun) buildDay(ctx context.Context, state reports.RollupState) error {
	var build *reports.Rollup
	err := r.step.View(ctx, func(q storage.Querier) (err error) {
		build, err = reports.CountRollup(q, state)
		return err
	})
	for done := false; !done && err == nil; {
		if build.NeedsCount() {
			if err := r.step.View(ctx, build.CountMore); err != nil {
				return err
			}
		}
		err = r.step.Update(ctx, func(tx *storage.Tx) (err error) {
			done, err = build.Write(tx, rollupChunkRows)
			return err
		})
	}
	if err == nil {
		r.step.Count("days", 1)
	}
	return err
}
