package links

import (
	"context"
	"errors"
	"slices"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/jobruns"
	"tapline/storage/links"
	"tapline/storage/retention"
)

// Until then a link answers that it has expired, which says more than a 404.
const expiryGrace = retention.Day

// expiryJob deletes softly, batchRows links at a time: their history and their slugs stay.
func expiryJob(batchRows int) jobs.Job {
	return jobs.Job{
		Name: "expired-links", Trigger: jobs.Daily,
		About: "Deletes temporary links a day after they expire", Previews: true, Scoped: true,
		Run: func(ctx context.Context, step *jobs.Step) error { return expireLinks(ctx, step, batchRows) },
	}
}

func expireLinks(ctx context.Context, step *jobs.Step, batchRows int) error {
	table := jobruns.Table{Name: "links", Status: jobruns.Swept}
	if step.Table != "" && string(step.Table) != table.Name {
		return step.Skip("it works on another table")
	}
	all, failures := accounts.All(step.Reader(ctx))
	for _, account := range all {
		if step.Covers(account.Username) {
			deleted, err := expire(ctx, step, account.ID, batchRows)
			tally := jobruns.Tally{Deleted: deleted}
			failures = errors.Join(failures, table.AddAccount(account.Username, tally, err))
		}
	}
	step.ReportTable(table)
	return failures
}

func expire(ctx context.Context, step *jobs.Step, accountID int64, batchRows int) (deleted int64, err error) {
	cutoff := step.Now().Add(-expiryGrace)
	lapsed, err := links.Lapsed(step.Reader(ctx), accountID, cutoff)
	if err != nil || step.DryRun {
		return int64(len(lapsed)), err
	}
	for some := range slices.Chunk(lapsed, batchRows) {
		var n int64
		if err := step.Update(ctx, func(tx *storage.Tx) (err error) {
			n, err = links.DeleteLapsed(tx, some, cutoff)
			return err
		}); err != nil {
			return deleted, err
		}
		deleted += n
	}
	return deleted, nil
}
