package ingest

import (
	"context"
	"net/http"

	"golang.org/x/sync/errgroup"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/installs"
)

const retriesAtOnce = 10

// job tries each of the oldest pending tokens once.
func (s *searchAds) job() jobs.Job {
	return jobs.Job{
		Name:    "search-ads",
		Trigger: jobs.Hourly,
		About:   "Asks Apple again about pending Search Ads tokens, and expires old ones",
		Run:     s.retry,
	}
}

func (s *searchAds) retry(ctx context.Context, step *jobs.Step) error {
	pending, err := installs.AwaitingApple(step.Reader(ctx), s.settings.ASARetryBatch)
	if err != nil {
		return err
	}
	answers, statuses := make([]appleAnswer, len(pending)), make([]storage.Text, len(pending))
	running, ctx := errgroup.WithContext(ctx)
	running.SetLimit(retriesAtOnce)
	for i, install := range pending {
		running.Go(func() error {
			answers[i] = s.ask(ctx, install)
			return step.Update(ctx, func(tx *storage.Tx) (err error) {
				statuses[i], err = settleSearchAds(tx, answers[i])
				return err
			})
		})
	}
	if err := running.Wait(); err != nil {
		return err
	}
	for i, said := range answers {
		if statuses[i] != "" {
			step.Count(string(statuses[i]), 1)
		}
		if said.Asked && (said.Status == 0 || said.Status >= http.StatusInternalServerError) {
			step.Count("unanswered", 1)
		}
	}
	return nil
}
