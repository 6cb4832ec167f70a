package costs

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"tapline/jobs"
	"tapline/storage"
	"tapline/storage/costs"
	"tapline/storage/reports"
)

// reportedCampaigns returns those that have had a click or an install since the oldest cost, the largest first.
func reportedCampaigns(q storage.Querier, accountID int64, now storage.Time) ([]string, error) {
	firstDate, err := costs.FirstDate(q, accountID)
	if err != nil || firstDate == "" {
		return nil, err
	}
	const day = 24 * time.Hour
	today := storage.At(now.UTC().Truncate(day))
	first, err := storage.ParseTime(firstDate)
	if err != nil {
		return nil, err
	}
	result, err := reports.Read(q, reports.Query{
		AccountID: accountID, Edges: []storage.Time{min(first, today).Add(-day), today.Add(day)}, // a day more, for any time zone
		GroupBy: []reports.Dimension{"campaign"}, Metrics: []reports.Metric{reports.ClickCount, reports.InstallCount},
	})
	figures := map[string]reports.Figures{}
	for key, group := range result.Groups {
		if name := key.Values[0]; name != reports.None && name != reports.Organic {
			figures[name] = group
		}
	}
	return slices.SortedFunc(maps.Keys(figures), func(a, b string) int {
		return cmp.Or(cmp.Compare(figures[b].Installs, figures[a].Installs), cmp.Compare(figures[b].Clicks, figures[a].Clicks), cmp.Compare(a, b))
	}), err
}

// matches are changes to an account's automatic mappings.
type matches struct {
	AccountID int64          `json:"account_id"`
	Lacking   costs.Mappings `json:"lacking"`
	Outdated  costs.Mappings `json:"outdated"`
}

const matchesAtOnce = 500

// updateMatches hands save what has changed, a part at a time.
func updateMatches(q storage.Querier, accountID int64, now storage.Time, save func(matches) error) error {
	reported, err := reportedCampaigns(q, accountID, now)
	if errors.Is(err, reports.ErrTooManyGroups) { // the matches stay as they are
		return nil
	} else if err != nil {
		return err
	}
	lacking, outdated, err := costs.Rematch(q, accountID, reported)
	for part := range slices.Chunk(lacking, matchesAtOnce) {
		if err == nil {
			err = save(matches{AccountID: accountID, Lacking: part})
		}
	}
	for part := range slices.Chunk(outdated, matchesAtOnce) {
		if err == nil {
			err = save(matches{AccountID: accountID, Outdated: part})
		}
	}
	return err
}

func saveMatches(tx *storage.Tx, found matches) (struct{}, error) {
	var failures error
	for _, m := range found.Lacking {
		failures = errors.Join(failures, m.Save(tx, found.AccountID))
	}
	for _, m := range found.Outdated {
		failures = errors.Join(failures, m.Delete(tx, found.AccountID))
	}
	return struct{}{}, failures
}

// matchNow follows a change that is stored already. What it fails to do, the hourly job does.
func (s *Service) matchNow(ctx context.Context, accountID int64) {
	_ = updateMatches(s.replica.DB.Reader(storage.Reports.For(ctx, accountID)), accountID, s.replica.Now(), func(found matches) error {
		_, err := s.rematch(ctx, found)
		return err
	})
}

func matchAll(ctx context.Context, step *jobs.Step) error {
	accountIDs, failures := costs.Accounts(step.Reader(ctx))
	for _, id := range accountIDs {
		failures = errors.Join(failures, updateMatches(step.Reader(ctx), id, step.Now(), func(found matches) error {
			step.Count("matched", int64(len(found.Lacking)))
			return step.Update(ctx, func(tx *storage.Tx) error {
				_, err := saveMatches(tx, found)
				return err
			})
		}))
	}
	return failures
}
