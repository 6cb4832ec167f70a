package privacy

import (
	"context"
	"errors"
	"net/http"

	"tapline/node/frame/change"
	"tapline/storage"
	"tapline/storage/backlog"
	"tapline/storage/privacy"
	"tapline/storage/retention"
)

const erasures = backlog.Kind[erasing](privacy.BacklogKind)

type erasureRequest struct {
	Actor   change.Actor
	Subject retention.Subject
	ID      string
}

// erasing is an erasure, with what the audit log will say of it.
type erasing struct {
	Actor     change.Actor `json:",omitzero"`
	Subject   retention.Subject
	Reference string
	privacy.Erasure
}

// Outcome is how far an erasure has come.
type Outcome struct {
	// Erased is false while rows are still going. They go whatever becomes of the request.
	Erased    bool           `json:"erased"`
	Deleted   privacy.Counts `json:"deleted"`
	Reference string         `json:"reference"` // the target of its entry in the audit log
}

// Status is 202 for an erasure that is still going.
func (o Outcome) Status() int {
	if o.Erased {
		return http.StatusOK
	}
	return http.StatusAccepted
}

// ErasedDevice is the answer to a device's erasure.
type ErasedDevice struct {
	DeviceID string `json:"device_id"`
	Outcome
}

// ErasedCustomer is the answer to a customer's erasure.
type ErasedCustomer struct {
	CustomerID string `json:"customer_id"`
	Outcome
}

// Answer returns an ErasedDevice or an ErasedCustomer.
func (o Outcome) Answer(subject retention.Subject, id string) any {
	if subject == retention.Device {
		return ErasedDevice{id, o}
	}
	return ErasedCustomer{id, o}
}

// Erase removes a retention.Device or a retention.Customer of the actor's account.
func (p *People) Erase(ctx context.Context, actor change.Actor, subject retention.Subject, id string) (Outcome, error) {
	if err := p.replica.Cluster.SettleOwner(ctx, actor.AccountID); err != nil {
		return Outcome{}, err
	}
	queued, err := p.beginErasure(ctx, erasureRequest{actor, subject, storage.Cut(id, longestID[subject])})
	if err != nil {
		return Outcome{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, p.Patience)
	defer cancel()
	state, err := erasures.Wait(ctx, p.replica.DB, queued)
	if errors.Is(err, storage.ErrNotFound) {
		return Outcome{}, storage.ErrUnavailable // this replica is behind
	} else if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return Outcome{}, err
	}
	state.Counts["device_days"] = state.Counts["device_pings"] // DecTog's admin routes call them that
	return Outcome{Erased: err == nil, Deleted: state.Counts, Reference: state.Reference}, nil
}

// begin joins an erasure of the same person that is still going.
func (p *People) begin(tx *storage.Tx, r erasureRequest) (queued int64, err error) {
	accountID := r.Actor.AccountID
	reference := privacy.Reference(accountID, r.Subject, r.ID)
	state, err := erasures.Unfinished(tx, accountID, reference)
	if err != nil {
		return 0, err
	} else if state == nil {
		state = &erasing{r.Actor, r.Subject, reference, privacy.Erasure{AccountID: accountID}}
	}
	if err := state.Begin(tx, *p.tables, r.Subject, r.ID); err != nil {
		return 0, err
	}
	return erasures.Queue(tx, accountID, reference, *state)
}

func (p *People) nextSlice(q storage.Querier, _ int64, state erasing) (backlog.Step[erasing], error) {
	slice, err := state.Next(q, *p.tables)
	return func(tx *storage.Tx, _ int64, state *erasing) (bool, error) {
		if done, err := slice(tx, &state.Erasure); err != nil || !done {
			return false, err
		}
		actor := state.Actor
		state.Actor = change.Actor{}
		return true, change.Audit(tx, actor, string(state.Subject)+".erased", state.Reference, nil, state.Counts)
	}, err
}
