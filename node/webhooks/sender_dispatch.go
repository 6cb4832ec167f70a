package webhooks

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"tapline/jobs"
	"tapline/node/frame/mail"
	"tapline/storage"
	"tapline/storage/retention"
	"tapline/storage/webhooks"
)

const (
	// No limit is shared between webhooks, so a slow receiver delays only itself.
	inFlightPerWebhook = 16
	// The queue is looked at after every commit, but within these bounds.
	shortestPause, longestPause = 20 * time.Millisecond, time.Second
	// A node that stops gives its attempts this long, so that a deploy repeats few.
	stopGrace = 2 * time.Second
	// Slack takes one message a second.
	slackPause = time.Second
)

// monitor sends deliveries as they fall due, whenever this node is the primary.
func (s *sender) monitor(ctx context.Context) {
	defer s.client.CloseIdleConnections()
	defer s.serviceClient.CloseIdleConnections()
	jobs.WhilePrimary(ctx, s.replica.Cluster, s.lead)
}

func (s *sender) lead(term context.Context) {
	attempts, abandon := context.WithCancel(context.WithoutCancel(term))
	defer abandon()
	var running sync.WaitGroup
	for term.Err() == nil {
		applied := s.replica.DB.Applied()
		if _, err := s.dispatch(attempts, s.replica.DB, s.replica.Now(), &running); err != nil && s.replica.Cluster.Migrated() {
			s.log.Warn("the webhook queue could not be read", "error", err)
		}
		idle, cancel := context.WithTimeout(term, longestPause)
		_ = s.replica.DB.WaitApplied(idle, applied+1) // a retry falls due with no commit
		cancel()
		jobs.Sleep(term, shortestPause)
	}
	defer time.AfterFunc(stopGrace, abandon).Stop()
	running.Wait()
}

// dispatch starts as many of the deliveries due by a time as may be in flight,
// and reports whether any webhook is being sent some.
func (s *sender) dispatch(
	ctx context.Context, store retention.Store, by storage.Time, running *sync.WaitGroup,
) (sending bool, err error) {
	// Reading under the lock finds each delivery either in flight or with its outcome.
	s.mu.Lock()
	defer s.mu.Unlock()
	q := store.Reader(ctx)
	hooks, err := webhooks.WithDue(q, by)
	for _, hook := range hooks {
		most := inFlightPerWebhook
		if hook.Kind == webhooks.Slack {
			most = 1
		}
		due, failed := webhooks.Due(q, hook.Webhook, by, s.inFlight[hook.ID], most)
		err = errors.Join(err, failed)
		for _, d := range due {
			s.inFlight[hook.ID] = append(s.inFlight[hook.ID], d.ID)
			running.Go(func() {
				defer s.release(d)
				s.deliver(ctx, store, hook, d)
			})
		}
		sending = sending || len(s.inFlight[hook.ID]) > 0
	}
	return sending, err
}

func (s *sender) release(d webhooks.Delivery) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inFlight[d.WebhookID] = slices.DeleteFunc(s.inFlight[d.WebhookID], func(id string) bool { return id == d.ID })
	if len(s.inFlight[d.WebhookID]) == 0 {
		delete(s.inFlight, d.WebhookID)
	}
}

// deliver holds on to an outcome that it cannot store yet, since letting go
// would send the delivery again.
func (s *sender) deliver(ctx context.Context, store retention.Store, hook webhooks.Receiver, d webhooks.Delivery) {
	made, err := s.attempt(ctx, hook, d)
	if err != nil {
		jobs.Sleep(ctx, longestPause)
		return
	}
	if hook.Kind == webhooks.Slack && !made.withheld {
		defer jobs.Sleep(ctx, slackPause) // while it holds the only place in flight
	}
	for ctx.Err() == nil {
		err := s.commit(ctx, store, made)
		if err == nil {
			return
		} else if !errors.Is(err, storage.ErrUnavailable) && ctx.Err() == nil {
			s.log.Error("a webhook attempt could not be recorded", "error", err)
		}
		jobs.Sleep(ctx, longestPause)
	}
}

func (s *sender) commit(ctx context.Context, store retention.Store, made attempt) error {
	var warning *mail.Message
	err := store.Update(ctx, func(tx *storage.Tx) (err error) {
		warning, err = recordAttempt(tx, made)
		return err
	})
	if err == nil && warning != nil {
		s.warn(*warning)
	}
	return err
}
