package courier

import (
	"context"
	"errors"
	"sync"
	"time"

	"tapline/jobs"
	"tapline/storage/accounts"
	"tapline/storage/retention"
	"tapline/storage/webhooks"
)

// The hourly job leaves a longer backlog to Monitor, so as not to hold up other jobs.
const backstopTime = time.Minute

// Jobs returns the hourly backstop, and the daily end of deleted webhooks' logs.
func (c *Courier) Jobs() []jobs.Job {
	return []jobs.Job{
		{Name: "webhooks", Trigger: jobs.Hourly, About: "Sends the webhook deliveries that are still due", Run: c.sendDue},
		{Name: "webhook-logs", Trigger: jobs.Daily, About: "Deletes the rest of deleted webhooks' logs", Run: c.deleteOrphans},
	}
}

func (c *Courier) sendDue(ctx context.Context, step *jobs.Step) error {
	var running sync.WaitGroup
	defer running.Wait()
	for by, started := step.Now(), time.Now(); time.Since(started) < backstopTime; pause(ctx, shortestPause) {
		if anyDue, err := c.dispatch(ctx, step, by, &running); err != nil || !anyDue || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
	}
	step.Note("a backlog is still being sent")
	return nil
}

func (c *Courier) deleteOrphans(ctx context.Context, step *jobs.Step) error {
	all, failures := accounts.All(step.Reader(ctx))
	for _, account := range all {
		deleted, err := webhooks.Orphans(account.ID).Delete().InChunks(ctx, step, retention.Chunks{Rows: c.core.Settings.Retention.RetentionBatchRows})
		step.Count("deleted", deleted)
		failures = errors.Join(failures, err)
	}
	return failures
}
