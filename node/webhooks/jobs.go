package webhooks

import (
	"context"
	"errors"
	"sync"
	"time"

	"tapline/jobs"
	"tapline/node/frame/change"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/retention"
	"tapline/storage/webhooks"
)

// The hourly job leaves a longer backlog to monitor, so as not to hold up other jobs.
const backstopTime = time.Minute

// jobs returns the hourly backstop, and the daily end of deliveries that will never be sent.
func (s *sender) jobs() []jobs.Job {
	return []jobs.Job{
		{
			Name:    "webhooks",
			Trigger: jobs.Hourly,
			About:   "Sends the webhook deliveries that are still due",
			Run:     s.sendDue,
		},
		{
			Name:    "webhook-logs",
			Trigger: jobs.Daily,
			About:   "Deletes the deliveries that have waited too long, or have no webhook",
			Run:     s.deleteUnsendable,
		},
	}
}

func (s *sender) sendDue(ctx context.Context, step *jobs.Step) error {
	var running sync.WaitGroup
	defer running.Wait()
	for by, started := step.Now(), time.Now(); time.Since(started) < backstopTime; jobs.Sleep(ctx, shortestPause) {
		if sending, err := s.dispatch(ctx, step, by, &running); err != nil || !sending || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
	}
	step.Note("a backlog is still being sent")
	return nil
}

func (s *sender) deleteUnsendable(ctx context.Context, step *jobs.Step) error {
	all, failures := accounts.All(step.Reader(ctx))
	chunks := retention.Chunks{Rows: s.batchRows}
	for _, account := range all {
		deleted, err := webhooks.Orphans(account.ID).Delete().InChunks(ctx, step, chunks)
		step.Count("deleted", deleted)
		failures = errors.Join(failures, err, expire(ctx, step, account.ID, chunks))
	}
	return failures
}

// expire tells the audit log how many events were never delivered.
func expire(ctx context.Context, step *jobs.Step, accountID int64, chunks retention.Chunks) error {
	expired, err := webhooks.Overdue(accountID, step.Now()).Delete().InChunks(ctx, step, chunks)
	if expired == 0 {
		return err
	}
	step.Count("expired", expired)
	return errors.Join(err, step.Update(ctx, func(tx *storage.Tx) error {
		return change.Audit(tx, change.Operator.In(accountID), "webhook.deliveries_expired", "", nil, struct {
			Deliveries int64 `json:"deliveries"`
		}{expired})
	}))
}
