package ingest

import (
	"context"
	"slices"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/installs"
	"tapline/storage/retention"
)

const campaignsPerDelete = 1000

func unusedCampaignsJob(tables *retention.Catalog) jobs.Job {
	return jobs.Job{
		Name: "unused-campaigns", Trigger: jobs.Daily, Stage: jobs.AfterSweep,
		About: "Deletes the ad campaigns that no install or event names any more",
		Run:   func(ctx context.Context, step *jobs.Step) error { return deleteUnusedCampaigns(ctx, step, *tables) },
	}
}

// An event takes its campaign from a row that has it, and an install marks its
// own as used. So one that a reader finds unused and old cannot be in use by the time that it is deleted.
func deleteUnusedCampaigns(ctx context.Context, step *jobs.Step, tables retention.Catalog) error {
	before := step.Now().Add(-2 * retention.Day)
	accountIDs, err := installs.AccountsWithCampaigns(step.Reader(ctx))
	if err != nil {
		return err
	}
	for _, accountID := range accountIDs {
		unused, err := installs.UnusedCampaigns(step.Reader(ctx), tables, accountID, before)
		if err != nil {
			return err
		}
		for chunk := range slices.Chunk(unused, campaignsPerDelete) {
			if err := step.Update(ctx, func(tx *storage.Tx) error { return installs.DeleteCampaigns(tx, chunk, before) }); err != nil {
				return err
			}
			step.Count("deleted", int64(len(chunk)))
		}
	}
	return nil
}
