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
)

// Monitor sends deliveries as they fall due, whenever this node is the primary.
func (c *Sender) Monitor(ctx context.Context) {
	defer c.client.CloseIdleConnections()
	jobs.WhilePrimary(ctx, c.replica.Cluster, c.lead)
}

func (c *Sender) lead(term context.Context) {
	attempts, abandon := context.WithCancel(context.WithoutCancel(term))
	defer abandon()
	var running sync.WaitGroup
	for term.Err() == nil {
		applied := c.replica.DB.Applied()
		if _, err := c.dispatch(attempts, c.replica.DB, c.replica.Now(), &running); err != nil && c.replica.Cluster.Migrated() {
			c.log.Warn("the webhook queue could not be read", "error", err)
		}
		idle, cancel := context.WithTimeout(term, longestPause)
		_ = c.replica.DB.WaitApplied(idle, applied+1) // a retry falls due with no commit
		cancel()
		pause(term, shortestPause)
	}
	defer time.AfterFunc(stopGrace, abandon).Stop()
	running.Wait()
}

// dispatch starts as many of the deliveries due by a time as may be in flight,
// and reports whether any webhook is being sent some.
func (c *Sender) dispatch(ctx context.Context, store retention.Store, by storage.Time, running *sync.WaitGroup) (sending bool, err error) {
	// Reading under the lock finds each delivery either in flight or with its outcome.
	c.mu.Lock()
	defer c.mu.Unlock()
	q := store.Reader(ctx)
	hooks, err := webhooks.WithDue(q, by)
	for _, hook := range hooks {
		due, failed := webhooks.Due(q, hook, by, c.inFlight[hook.ID], inFlightPerWebhook)
		err = errors.Join(err, failed)
		for _, d := range due {
			c.inFlight[hook.ID] = append(c.inFlight[hook.ID], d.ID)
			running.Go(func() {
				defer c.release(d)
				c.deliver(ctx, store, hook, d)
			})
		}
		sending = sending || len(c.inFlight[hook.ID]) > 0
	}
	return sending, err
}

func (c *Sender) release(d webhooks.Delivery) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inFlight[d.WebhookID] = slices.DeleteFunc(c.inFlight[d.WebhookID], func(id string) bool { return id == d.ID })
	if len(c.inFlight[d.WebhookID]) == 0 {
		delete(c.inFlight, d.WebhookID)
	}
}

// deliver holds on to an outcome that it cannot store yet, since letting go
// would send the delivery again.
func (c *Sender) deliver(ctx context.Context, store retention.Store, hook webhooks.Webhook, d webhooks.Delivery) {
	made, err := c.attempt(ctx, hook, d)
	if err != nil {
		pause(ctx, longestPause)
		return
	}
	for ctx.Err() == nil {
		err := c.commit(ctx, store, made)
		if err == nil {
			return
		} else if !errors.Is(err, storage.ErrUnavailable) && ctx.Err() == nil {
			c.log.Error("a webhook attempt could not be recorded", "error", err)
		}
		pause(ctx, longestPause)
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

func (c *Sender) commit(ctx context.Context, store retention.Store, made attempt) error {
	var warning *mail.Message
	err := store.Update(ctx, func(tx *storage.Tx) (err error) {
		warning, err = record(tx, made)
		return err
	})
	if err == nil && warning != nil {
		c.warn(*warning)
	}
	return err
}
