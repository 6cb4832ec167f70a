package revenue

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/activity"
	"tapline/storage/money"
	"tapline/storage/revenue"
)

// convertJob is the name by which a change of currency starts the conversion.
const convertJob = "convert-revenue"

const (
	longestPause   = 5 * 24 * time.Hour // between two days of rates, over Easter or Christmas
	conversionRows = 200
)

// rateJobs downloads from the directory at baseURL, unless that is empty.
// They are early, so that amounts are converted before the sweep freezes their day.
func rateJobs(baseURL string) []jobs.Job {
	return []jobs.Job{{
		Name: "exchange-rates", Trigger: jobs.Daily, Stage: jobs.Early,
		About: "Downloads the ECB's rates, and those of missed days",
		Run: func(ctx context.Context, step *jobs.Step) error {
			if baseURL == "" {
				return step.Skip("OFFLINE is set, and ECB_URL is not")
			}
			return refreshRates(ctx, step, baseURL)
		},
	}, {
		Name: convertJob, Trigger: jobs.Daily, Stage: jobs.Early,
		About: "Converts waiting amounts into their account's currency", Run: convertRevenue,
	}}
}

// refreshRates finds missed days from the stored ones alone, so a file that fails
// today is made up for on any later day.
func refreshRates(ctx context.Context, step *jobs.Step, baseURL string) error {
	take := func(file string, after storage.Time) (ratesByDay, error) {
		published, err := downloadRates(ctx, baseURL, file)
		if err != nil {
			return nil, err
		}
		return published, storeRates(ctx, step, published, after)
	}
	_, failed := take(latestDay, 0)
	recent, err := take(ninetyDays, 0)
	if err != nil {
		return errors.Join(failed, err)
	}
	stored, err := money.RateDates(step.Reader(ctx))
	oldest := slices.Min(slices.Collect(maps.Keys(recent)))
	for i := 1; i < len(stored) && stored[i] <= oldest; i++ {
		if stored[i].Sub(stored[i-1]) > longestPause {
			_, err = take(everyDay, stored[i-1])
			break
		}
	}
	return errors.Join(failed, err)
}

func storeRates(ctx context.Context, step *jobs.Step, published ratesByDay, after storage.Time) error {
	stored, err := money.RateDates(step.Reader(ctx))
	if err != nil {
		return err
	}
	missing := slices.DeleteFunc(slices.Sorted(maps.Keys(published)), func(date storage.Time) bool {
		return date <= after || slices.Contains(stored, date)
	})
	for dates := range slices.Chunk(missing, 30) {
		var rates []money.Rate
		for _, date := range dates {
			rates = append(rates, published[date]...)
		}
		if err := step.Update(ctx, func(tx *storage.Tx) error { return money.AddRates(tx, rates) }); err != nil {
			return err
		}
		step.Count("days", int64(len(dates)))
	}
	return nil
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
