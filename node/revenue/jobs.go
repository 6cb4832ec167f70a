package revenue

import (
	"context"
	"errors"
	"fmt"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/revenue"
)

const conversionRows = 200

// jobs are early, so that amounts are converted before the sweep freezes their day.
func (r *rates) jobs() []jobs.Job {
	return []jobs.Job{{
		Name: "exchange-rates", Trigger: jobs.Daily, Stage: jobs.Early,
		About: "Downloads the latest rates, and the ECB's of missed days", Run: r.refresh,
	}, {
		Name: "convert-revenue", Trigger: jobs.Daily, Stage: jobs.Early,
		About: "Converts waiting amounts into their account's currency", Run: convertRevenue,
	}}
}

// refresh heeds no pause: it runs once a day, or because an operator asks.
func (r *rates) refresh(ctx context.Context, step *jobs.Step) (failed error) {
	if !r.hasSource() {
		return step.Skip("OFFLINE is set, and neither ECB_URL nor RATES_URL is")
	}
	if r.ecbURL != "" {
		failed = r.refreshECB(ctx, step)
	}
	if r.secondURL != "" {
		failed = errors.Join(failed, r.refreshSecond(ctx, step))
	}
	return errors.Join(failed, r.endWaits(ctx, step))
}

func convertRevenue(ctx context.Context, step *jobs.Step) error {
	all, failures := accounts.All(step.Reader(ctx))
	for _, account := range all {
		if err := convertAccount(ctx, step, account.ID); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", account.Username, err))
		}
	}
	return failures
}

func convertAccount(ctx context.Context, step *jobs.Step, accountID int64) error {
	for converted := conversionRows; converted > 0; {
		if err := step.Update(ctx, func(tx *storage.Tx) (err error) {
			converted, err = revenue.ConvertSome(tx, accountID, conversionRows)
			return err
		}); err != nil {
			return err
		}
		step.Count("converted", int64(converted))
	}
	waiting, err := activity.CountUnconverted(step.Reader(ctx), accountID)
	step.Count("without_rate", waiting)
	return err
}
