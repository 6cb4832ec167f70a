// Package closure deletes an account: what lets it answer at once, and the rest
// by a job. The retention declarations say which rows are the account's.
package closure

import (
	"context"
	"errors"
	"slices"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/jobruns"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

const (
	name = "closed-accounts"
	// A node that was cut off can deliver an account's records this much later.
	lateRecords = 9 * retention.Day
)

// Without their rows no link, key or login of the account works. They are
// small as a rule, and what exceeds atOnceRows is of no use without its user.
var atOnce = []string{"users", "api_keys", "apps", "memberships", "invites"}

const atOnceRows = 500

// Begin deletes an account, with its test environment, and starts the job.
func Begin(tx *storage.Tx, tables retention.Catalog, accountID int64) error {
	account, err := storage.Optional(accounts.ByID(tx, accountID))
	if account == nil {
		return err
	}
	test, err := storage.Optional(accounts.TestOf(tx, accountID))
	if test != nil {
		err = Begin(tx, tables, test.ID)
	}
	for _, table := range tables {
		if err == nil && slices.Contains(atOnce, table.Name) {
			var part retention.Change
			if part, _, err = table.Rows().OfAccount(accountID).Delete().Part(tx, atOnceRows); err == nil {
				_, err = part.Apply(tx)
			}
		}
	}
	if err != nil {
		return err
	}
	if _, err := jobruns.Enqueue(tx, jobruns.Request{Trigger: name}); err != nil {
		return err
	}
	if err := accounts.AddClosure(tx, accountID); err != nil {
		return err
	}
	return privacy.RequestVacuum(tx, accountID)
}

// Job is also hourly, for a run that failed and for records that come late.
func Job(tables *retention.Catalog, batchRows int) jobs.Job {
	return jobs.Job{
		Name: name, Trigger: jobs.Hourly, About: "Deletes the history of deleted accounts",
		Run: func(ctx context.Context, step *jobs.Step) error {
			queue, failures := accounts.Closures(step.Reader(ctx))
			for _, closed := range queue {
				failures = errors.Join(failures, finish(ctx, step, *tables, closed, batchRows))
			}
			return failures
		},
	}
}

func finish(ctx context.Context, step *jobs.Step, tables retention.Catalog, closed accounts.Closure, batchRows int) error {
	urgent := slices.DeleteFunc(slices.Clone(tables), func(table retention.Table) bool { return !slices.Contains(atOnce, table.Name) })
	for _, table := range slices.Concat(urgent, tables) {
		if table.Global {
			continue
		}
		deleted, err := table.Rows().OfAccount(closed.AccountID).Delete().InChunks(ctx, step, retention.Chunks{Rows: batchRows})
		if deleted > 0 {
			step.Count(table.Name, deleted)
		}
		if err != nil {
			return err
		}
	}
	if step.Now().Sub(closed.ClosedAt) < lateRecords {
		return nil
	}
	return step.Update(ctx, func(tx *storage.Tx) error {
		if err := closed.Forget(tx); err != nil {
			return err
		}
		// The first request may have been met before the last rows went.
		return privacy.RequestVacuum(tx, closed.AccountID)
	})
}
