package alerts

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"tapline/jobs"
	"tapline/node/decisions/anomaly"
	"tapline/node/links"
	"tapline/storage"
	"tapline/storage/accounts"
	"tapline/storage/alerts"
	"tapline/storage/retention"
)

// The files of this many accounts are fetched at once, since a dead host takes seconds. All else goes one at a time.
const accountsAtOnce = 16

// They come last, so that the figures are rolled up, and a slow host holds up no other job.
func (s *Service) jobs() []jobs.Job {
	return []jobs.Job{
		{Name: "alerts", Trigger: jobs.Hourly, Stage: jobs.AfterSweep, About: "Raises and clears the accounts' alerts", Run: s.watchAll},
		{Name: mailJob, Trigger: jobs.Hourly, Stage: jobs.AfterSweep, About: "Sends the alerts' mail that waits", Run: s.sendMail},
	}
}

// finding is what a check says of one subject. With neither flag, an alert stays as it is, open or not.
type finding struct {
	alerts.Alert
	bad, well bool
}

func (f finding) isAbout(a alerts.Alert) bool { return f.Kind == a.Kind && f.Subject == a.Subject }

// round is one look at one account.
type round struct {
	account  accounts.Account
	now      storage.Time
	settings alerts.Settings
	recent   []alerts.Alert // those that bear on the history
	findings []finding

	filesBefore, files alerts.WatchedFiles
}

func (s *Service) watchAll(ctx context.Context, step *jobs.Step) error {
	all, failures := accounts.All(step.Reader(ctx))
	var group errgroup.Group
	var turn sync.Mutex
	group.SetLimit(accountsAtOnce)
	for _, account := range all {
		group.Go(func() error {
			r := &round{account: account}
			fetched, err := s.fetch(ctx, step, r)
			turn.Lock()
			defer turn.Unlock()
			if err == nil {
				err = s.watch(ctx, step, r, fetched)
			}
			if err != nil && ctx.Err() == nil { // one account's failure keeps no other from its alerts
				failures = errors.Join(failures, fmt.Errorf("account %d: %w", account.ID, err))
			}
			return nil
		})
	}
	return errors.Join(group.Wait(), failures, ctx.Err())
}

func (s *Service) fetch(ctx context.Context, step *jobs.Step, r *round) (_ []links.CheckedFile, err error) {
	if r.settings, err = alerts.SettingsOf(step.Reader(ctx), r.account); err != nil || !r.settings.Watches(alerts.Files) {
		return nil, err
	}
	return s.checkFiles(ctx, r.account)
}

func (s *Service) watch(ctx context.Context, step *jobs.Step, r *round, fetched []links.CheckedFile) error {
	r.now = step.Now()
	if err := step.View(ctx, func(q storage.Querier) error {
		if err := r.recall(q); err != nil {
			return err
		} else if err := r.checkFiles(q, fetched); err != nil {
			return err
		} else if err := r.checkWebhooks(q); err != nil {
			return err
		}
		return r.checkFigures(q, s.reengagementHours)
	}); err != nil {
		return err
	}
	raising, resolving := r.changes()
	if len(raising) == 0 && len(resolving) == 0 && maps.Equal(r.files, r.filesBefore) {
		return nil
	}
	if err := step.Update(ctx, func(tx *storage.Tx) error { return s.apply(tx, r, raising, resolving) }); err != nil {
		return err
	}
	step.Count("raised", int64(len(raising)))
	step.Count("resolved", int64(len(resolving)))
	return nil
}

func (r *round) recall(q storage.Querier) (err error) {
	r.recent, err = alerts.Since(q, r.account.ID, r.now.Add(-(anomaly.Days+1)*retention.Day))
	return err
}

// JudgeFigures returns what a check of an account's figures at a past time would have changed, and changes nothing.
// It is for a made-up history, whose only alerts are about figures.
func (s *Service) JudgeFigures(ctx context.Context, accountID int64, at storage.Time) ([]alerts.Alert, map[string]storage.Text, error) {
	r := &round{now: at}
	err := s.replica.DB.View(ctx, func(q storage.Querier) (err error) {
		if r.account, err = accounts.ByID(q, accountID); err != nil {
			return err
		} else if err := r.recall(q); err != nil {
			return err
		}
		return r.checkFigures(q, s.reengagementHours)
	})
	raising, resolving := r.changes()
	return raising, resolving, err
}

// changes returns the alerts to raise, and the ending of each one to close, by its id.
func (r *round) changes() (raising []alerts.Alert, resolving map[string]storage.Text) {
	open := slices.DeleteFunc(slices.Clone(r.recent), func(a alerts.Alert) bool { return !a.IsOpen() })
	resolving = map[string]storage.Text{}
	for _, a := range open {
		switch i := slices.IndexFunc(r.findings, func(f finding) bool { return f.isAbout(a) }); {
		case i < 0:
			resolving[a.ID] = alerts.Unwatched
		case r.findings[i].well:
			resolving[a.ID] = alerts.Recovered
		case a.Kind.IsFigure() && r.now.Sub(a.RaisedAt) >= anomaly.Settled*retention.Day+time.Hour:
			resolving[a.ID] = alerts.Settled
		}
	}
	for _, f := range r.findings {
		if f.bad && !slices.ContainsFunc(open, f.isAbout) {
			raising = append(raising, f.Alert)
		}
	}
	return raising, resolving
}

// apply passes over what someone has changed since the round read it.
func (s *Service) apply(tx *storage.Tx, r *round, raising []alerts.Alert, resolving map[string]storage.Text) error {
	account, err := storage.Optional(accounts.ByID(tx, r.account.ID))
	if account == nil {
		return err
	}
	settings, err := alerts.SettingsOf(tx, *account)
	if err != nil {
		return err
	}
	if err := s.resolveOpen(tx, *account, func(a alerts.Alert) storage.Text { return resolving[a.ID] }); err != nil {
		return err
	}
	for _, a := range raising {
		if !settings.Watches(a.Kind) {
			continue
		} else if _, err := s.raise(tx, *account, a); err != nil {
			return err
		}
	}
	if maps.Equal(r.files, r.filesBefore) {
		return nil
	}
	return alerts.SaveFiles(tx, account.ID, r.files)
}

// resolveOpen closes the open alerts that are given an ending.
func (s *Service) resolveOpen(tx *storage.Tx, account accounts.Account, endingOf func(alerts.Alert) storage.Text) error {
	open, err := alerts.Open(tx, account.ID)
	for _, a := range open {
		if ending := endingOf(a); ending != "" && err == nil {
			_, err = s.resolve(tx, account, a, ending)
		}
	}
	return err
}
