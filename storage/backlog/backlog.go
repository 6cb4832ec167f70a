// Package backlog holds work that is too large for one transaction. A function
// does a slice, queues its position beside that slice's writes, and yields the
// writer. The primary does the rest, whichever node that comes to be.
package backlog

import (
	"context"
	"encoding/json"

	"tapline/storage"
)

// Kind is a kind of work whose position is a T, as JSON. Both are stored, so
// keep the name and the fields.
type Kind[T any] string

// Step does one slice, and moves the state on. It should return once
// Tx.ShouldYield. If it fails, the slice is undone and tried again later.
// To start again it resets the state, which overwrites a Queue of its own key.
type Step[T any] func(tx *storage.Tx, accountID int64, state *T) (done bool, err error)

// Queue stores work, and returns its id. If the account has unfinished work of
// this kind and key, that goes on from the new state instead.
func (k Kind[T]) Queue(tx *storage.Tx, accountID int64, key string, state T) (int64, error) {
	encoded, err := json.Marshal(state)
	if err != nil {
		return 0, err
	}
	if _, err := tx.Exec(`INSERT INTO backlog (user_id, kind, key, state, created_at, due_at) VALUES (?1, ?2, ?3, ?4, ?5, ?5)
		ON CONFLICT DO UPDATE SET state = excluded.state`, accountID, string(k), key, string(encoded), tx.Now()); err != nil {
		return 0, err
	}
	return storage.One[int64](tx, `SELECT seq FROM backlog WHERE `+unfinishedByKey, accountID, string(k), key)
}

const unfinishedByKey = `user_id = ? AND kind = ? AND key = ? AND finished_at IS NULL`

// Begin does the first slice now, and queues what is left. The id is zero if
// nothing is, so that a small case costs no more than its own writes.
func (k Kind[T]) Begin(tx *storage.Tx, accountID int64, key string, state *T, step Step[T]) (int64, error) {
	done, err := step(tx, accountID, state)
	if done || err != nil {
		return 0, err
	}
	return k.Queue(tx, accountID, key, *state)
}

// Unfinished returns the state of queued work, or nil.
func (k Kind[T]) Unfinished(q storage.Querier, accountID int64, key string) (*T, error) {
	found, err := storage.Optional(storage.One[work](q, `SELECT * FROM backlog WHERE `+unfinishedByKey, accountID, string(k), key))
	if found == nil {
		return nil, err
	}
	var state T
	return &state, json.Unmarshal([]byte(found.State), &state)
}

// Handle returns how the primary does this kind.
func (k Kind[T]) Handle(step Step[T]) Handler { return Handler{kind: string(k), step: step.onStored} }

// HandleAwaited is Handle for work whose last state is kept a few minutes, for
// Wait. Its last slice must take any personal data out of the state.
func (k Kind[T]) HandleAwaited(step Step[T]) Handler {
	return Handler{kind: string(k), step: step.onStored, awaited: true}
}

// Look makes, on a reader, the search that a slice needs, and returns that
// slice. Other work waits for it, so it should be short.
type Look[T any] func(q storage.Querier, accountID int64, state T) (Step[T], error)

// HandleLooking is HandleAwaited for work whose slices need a search first.
func (k Kind[T]) HandleLooking(look Look[T]) Handler {
	return Handler{kind: string(k), awaited: true, look: func(q storage.Querier, w work) (slice, error) {
		var state T
		if err := json.Unmarshal([]byte(w.State), &state); err != nil {
			return nil, err
		}
		step, err := look(q, w.AccountID, state)
		return step.onStored, err
	}}
}

func (step Step[T]) onStored(tx *storage.Tx, w *work) (bool, error) {
	var state T
	if err := json.Unmarshal([]byte(w.State), &state); err != nil {
		return false, err
	}
	done, err := step(tx, w.AccountID, &state)
	if err != nil {
		return false, err
	}
	encoded, err := json.Marshal(state)
	w.State = string(encoded)
	return done, err
}

// Wait returns the last state of awaited work, once this replica holds all its
// writes. The replica must hold the transaction that queued it. The work goes
// on if ctx ends, and Wait then returns its latest state with the error.
func (k Kind[T]) Wait(ctx context.Context, db *storage.DB, id int64) (state T, err error) {
	for {
		applied := db.Applied()
		found, err := storage.One[work](db.Reader(context.WithoutCancel(ctx)), `SELECT * FROM backlog WHERE seq = ?`, id)
		if err != nil {
			return state, err
		}
		if found.FinishedAt != 0 || ctx.Err() != nil {
			if err := json.Unmarshal([]byte(found.State), &state); err != nil || found.FinishedAt != 0 {
				return state, err
			}
			return state, ctx.Err()
		}
		_ = db.WaitApplied(ctx, applied+1) // the next round reports its error
	}
}

// Registry is the kinds that this build can do. Others wait for a release that can.
type Registry map[string]Handler

// Add takes handlers. Call it before the cluster starts.
func (r Registry) Add(handlers ...Handler) {
	for _, handler := range handlers {
		if _, taken := r[handler.kind]; taken {
			panic("the backlog kind " + handler.kind + " is handled twice")
		}
		r[handler.kind] = handler
	}
}

type slice func(*storage.Tx, *work) (done bool, err error)

// Handler does one kind of work. It has a step, or a look that gives one.
type Handler struct {
	kind    string
	step    slice
	look    func(storage.Querier, work) (slice, error)
	awaited bool
}

type work struct {
	_ struct{} `skip:"key created_at due_at error"`

	Seq        int64        `db:"seq"`
	AccountID  int64        `db:"user_id"`
	Kind       string       `db:"kind"`
	State      string       `db:"state"`
	FinishedAt storage.Time `db:"finished_at"`
}

// Summary is the unfinished work of one kind.
type Summary struct {
	Kind   string       `db:"kind" json:"kind"`
	Count  int64        `db:"count" json:"count"`
	Oldest storage.Time `db:"oldest" json:"oldest"`
	Error  storage.Text `db:"error" json:"error"`
}

// Summarize returns what is unfinished, by kind.
func Summarize(q storage.Querier) ([]Summary, error) {
	return storage.All[Summary](q, `SELECT kind, count(*) AS count, min(created_at) AS oldest, max(error) AS error
		FROM backlog WHERE finished_at IS NULL GROUP BY kind`)
}
