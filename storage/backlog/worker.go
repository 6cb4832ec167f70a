package backlog

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"time"

	"tapline/storage"
)

const (
	retryDelay = 10 * time.Second
	idlePoll   = time.Second // for work that comes due without a commit
)

// FinishedLife is how long the result of awaited work can be read.
const FinishedLife = 5 * time.Minute

// Worker does the queued work, a slice at a time. Accounts take turns, and so
// does the work of one account.
type Worker struct {
	DB    *storage.DB
	Kinds Registry
	Clock func() time.Time
	Log   *slog.Logger

	lastAccount int64
}

// Run works until ctx ends. Only the primary can.
func (w *Worker) Run(ctx context.Context) {
	for ctx.Err() == nil {
		applied := w.DB.Applied()
		worked, err := w.Once(ctx)
		if err != nil && ctx.Err() == nil && !errors.Is(err, storage.ErrUnavailable) {
			w.Log.Error("the backlog cannot be read or written", "error", err)
		}
		if !worked || err != nil {
			idle, stop := context.WithTimeout(ctx, idlePoll)
			_ = w.DB.WaitApplied(idle, applied+1) // either way, look again
			stop()
		}
	}
}

// Once does one slice, and reports whether any work was due.
func (w *Worker) Once(ctx context.Context) (worked bool, err error) {
	now := storage.At(w.Clock())
	if err := w.forgetFinished(ctx, now.Add(-FinishedLife)); err != nil {
		return false, err
	}
	next, err := w.next(w.DB.Reader(ctx), w.lastAccount, now)
	if next == nil && err == nil {
		next, err = w.next(w.DB.Reader(ctx), -1, now)
	}
	if next == nil {
		return false, err
	}
	w.lastAccount = next.AccountID
	kind := w.Kinds[next.Kind]
	if kind.look != nil {
		var failure error
		if kind.step, failure = kind.look(w.DB.Reader(ctx), *next); ctx.Err() != nil {
			return true, ctx.Err()
		} else if failure != nil {
			kind.step = func(*storage.Tx, *work) (bool, error) { return false, failure }
		}
	}
	return true, w.DB.Update(storage.Named(ctx, "backlog."+next.Kind), func(tx *storage.Tx) error { return w.advance(tx, *next, kind) })
}

func (w *Worker) next(q storage.Querier, afterAccount int64, now storage.Time) (*work, error) {
	return storage.Optional(storage.One[work](q, `SELECT seq, user_id, kind, state FROM backlog
		WHERE finished_at IS NULL AND user_id > ? AND (error IS NULL OR due_at <= ?) AND kind IN (SELECT value FROM json_each(?))
		ORDER BY user_id, due_at LIMIT 1`, afterAccount, now, storage.List(slices.Collect(maps.Keys(w.Kinds)))))
}

// advance reads the work again, since it may have been replaced or finished.
func (w *Worker) advance(tx *storage.Tx, seen work, kind Handler) error {
	seq := seen.Seq
	current, err := storage.Optional(storage.One[work](tx, `SELECT * FROM backlog WHERE seq = ? AND finished_at IS NULL`, seq))
	if current == nil || kind.look != nil && current.State != seen.State {
		return err
	}
	var done bool
	failure := tx.Try(func() (err error) {
		done, err = kind.step(tx, current)
		return err
	})
	switch {
	case errors.Is(failure, storage.ErrUnavailable):
		return failure
	case failure != nil:
		w.Log.Error("a slice of queued work failed", "kind", current.Kind, "error", failure)
		_, err = tx.Exec(`UPDATE backlog SET error = ?, due_at = ? WHERE seq = ?`, failure.Error(), tx.Now().Add(retryDelay), seq)
	case !done:
		_, err = tx.Exec(`UPDATE backlog SET state = ?, error = NULL, due_at = ? WHERE seq = ?`, current.State, tx.Now(), seq)
	case kind.awaited:
		_, err = tx.Exec(`UPDATE backlog SET state = ?, error = NULL, key = '', finished_at = ? WHERE seq = ?`,
			current.State, tx.Now(), seq)
	default:
		_, err = tx.Exec(`DELETE FROM backlog WHERE seq = ?`, seq)
	}
	return err
}

func (w *Worker) forgetFinished(ctx context.Context, before storage.Time) error {
	old, err := storage.All[int64](w.DB.Reader(ctx), `SELECT seq FROM backlog WHERE finished_at < ? LIMIT 500`, before)
	if err != nil || len(old) == 0 {
		return err
	}
	return w.DB.Update(ctx, func(tx *storage.Tx) error {
		_, err := tx.Exec(`DELETE FROM backlog WHERE seq IN (SELECT value FROM json_each(?))`, storage.List(old))
		return err
	})
}
