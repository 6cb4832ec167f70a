// Package records gives a type to what goes through the outbox.
package records

import (
	"context"
	"maps"
	"slices"
	"time"

	"tapline/cluster"
	"tapline/cluster/clock"
	"tapline/cluster/outbox"
	"tapline/storage"
	"tapline/storage/codec"
)

// These numbers are stored in outboxes and dead letters, so none ever changes.
// Among records that are applied together, lower kinds are applied first.
const (
	Tap        = 1
	Beacon     = 2
	SDKClick   = 3
	AppOpen    = 4
	DevicePing = 5
	Events     = 6
	Rejected   = 7
	KeyUse     = 8
	WebEvents  = 9
)

// Kind is a kind of record whose payload is a T, as CBOR. Give T's fields
// `cbor:"N,keyasint"` tags, and never reuse a number.
type Kind[T any] uint8

// Owned is a record that takes its account's share of the outbox. Those that
// are not have one share between them.
type Owned interface{ Owner() (accountID int64) }

// Append stores a record that may be lost with the last second before a power
// cut. The error is a storage.ErrUnavailable.
func (k Kind[T]) Append(box *outbox.Outbox, value *T) error { return k.store(value, box.Append) }

// AppendSynced is Append for a record that must be on the disk first.
func (k Kind[T]) AppendSynced(box *outbox.Outbox, value *T) error {
	return k.store(value, box.AppendSynced)
}

// Commit is AppendSynced for a record that must also be applied, on a quorum of
// disks and in this replica. One that fails after it was appended may still be.
func (k Kind[T]) Commit(ctx context.Context, c *cluster.Cluster, value *T) error {
	return k.store(value, func(r outbox.Record) error { return c.Commit(ctx, r) })
}

func (k Kind[T]) store(value *T, store func(outbox.Record) error) error {
	payload, err := codec.Marshal(value)
	if err != nil {
		return err
	}
	record := outbox.Record{Kind: uint8(k), Payload: payload, Class: outbox.Report}
	if k == Beacon {
		record.Class = outbox.Tap
	}
	if owned, ok := any(value).(Owned); ok {
		record.Owner = owned.Owner()
	}
	return store(record)
}

// Handle says what the primary does with records of this kind, which come in
// any order. If apply fails, it is tried on smaller
// batches, and a record that fails alone becomes a dead letter.
func (k Kind[T]) Handle(registry Registry, apply func(*storage.Tx, []T) error) {
	registry[uint8(k)] = func(tx *storage.Tx, payloads [][]byte) error {
		values := make([]T, len(payloads))
		for i, payload := range payloads {
			if err := codec.Unmarshal(payload, &values[i]); err != nil {
				return err
			}
		}
		return apply(tx, values)
	}
}

// InFuture reports whether a time was stamped by a wrong clock: that of a node
// with no peer to ask, or one that has been set back since.
func InFuture(tx *storage.Tx, at storage.Time) bool { return at.Sub(tx.Now()) > clock.Tolerance }

// Registry is the kinds that this build can apply. It is filled before the
// cluster starts.
type Registry map[uint8]func(tx *storage.Tx, payloads [][]byte) error

// Knows implements cluster.RecordApplier.
func (r Registry) Knows(kind uint8) bool { return r[kind] != nil }

// Effort implements cluster.RecordApplier. Taps are stored many to a statement,
// and anything else row by row, with about a row in each hundred bytes.
func (Registry) Effort(record outbox.Record) time.Duration {
	size := time.Duration(len(record.Payload))
	if record.Kind == Tap {
		return 3*time.Microsecond + size*5*time.Nanosecond
	}
	return 100*time.Microsecond + size*time.Microsecond
}

// Apply implements cluster.RecordApplier.
func (r Registry) Apply(tx *storage.Tx, records []outbox.Record) error {
	byKind := map[uint8][][]byte{}
	for _, record := range records {
		byKind[record.Kind] = append(byKind[record.Kind], record.Payload)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		if err := r[kind](tx, byKind[kind]); err != nil {
			return err
		}
	}
	return nil
}
