package core

import (
	"context"
	"encoding/json"
	"errors"

	"tapline/cluster"
	"tapline/node/frame/refusal"
	"tapline/storage"
	"tapline/storage/sends"
)

// Commander carries commands to the primary.
type Commander interface {
	Define(name string, run func(tx *storage.Tx, payload []byte) ([]byte, error))
	RunAs(ctx context.Context, id, name string, payload []byte) ([]byte, error)
	RunClaiming(ctx context.Context, id, name string, payload []byte, claim sends.Claim) ([]byte, cluster.Standing, error)
}

// Command runs on the primary, once, and returns when this replica holds its
// writes. Its error is a *refusal.Error, a storage.ErrUnavailable, or a bug.
type Command[In, Out any] func(context.Context, In) (Out, error)

type outcome[Out any] struct {
	Result  Out            `json:",omitzero"`
	Refusal *refusal.Error `json:",omitempty"`
}

// Define makes run a command. Call it on every node, before the cluster starts.
//
// In and Out travel as JSON, on a lone node too, and during a rolling deploy
// between two releases: keep the name and the fields. If run fails or refuses,
// its writes are undone.
func Define[In, Out any](primary Commander, name string, run func(*storage.Tx, In) (Out, error)) Command[In, Out] {
	primary.Define(name, func(tx *storage.Tx, payload []byte) ([]byte, error) {
		var in In
		if err := json.Unmarshal(payload, &in); err != nil {
			return nil, err
		}
		var out Out
		err := tx.Try(func() (err error) {
			out, err = run(tx, in)
			return err
		})
		if refused, ok := errors.AsType[*refusal.Error](err); ok {
			return json.Marshal(outcome[Out]{Refusal: refused})
		} else if err != nil {
			return nil, err
		}
		return json.Marshal(outcome[Out]{Result: out})
	})
	return func(ctx context.Context, in In) (Out, error) {
		var answer outcome[Out]
		payload, err := json.Marshal(in)
		if err != nil {
			return answer.Result, err
		}
		if send := sendOf(ctx); send != nil {
			err = send.run(ctx, primary, name, payload, answer.read)
		} else if payload, err = primary.RunAs(ctx, commandID(ctx, name), name, payload); err == nil {
			err = answer.read(payload)
		}
		return answer.Result, err
	}
}

// read returns the refusal, if the result is one.
func (o *outcome[Out]) read(result []byte) error {
	if err := json.Unmarshal(result, o); err != nil {
		return err
	} else if o.Refusal != nil {
		return o.Refusal
	}
	return nil
}
